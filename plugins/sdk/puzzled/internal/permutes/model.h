#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/mutex.h"
#include "puzzled/internal/permutes/move_pruning.h"
#include "puzzled/internal/permutes/ranking.h"
#include "puzzled/internal/permutes/slide_groups.h"
#include "puzzled/internal/permutes/stabilizer_chain.h"

namespace puzzled::internal {

// A value that is made when it is first needed, and then never changes. Thread-safe.
template <typename T>
class Lazy {
 public:
  // Null if it has not been made, or could not be.
  const T* IfMade() const { return made_.load(std::memory_order_acquire); }

  // `make()` returns a std::optional<T>. If the budget stops meanwhile, a later call tries again.
  const T* Get(Budget& budget, auto make) {
    if (const T* made = IfMade()) return made;
    const MutexLock lock(mutex_);
    if (tried_) return IfMade();
    std::optional<T> value = make();
    if (budget.stopped()) return nullptr;
    tried_ = true;
    if (value) made_.store(&value_.emplace(*std::move(value)), std::memory_order_release);
    return IfMade();
  }

 private:
  Mutex mutex_;
  bool tried_ PUZZLED_GUARDED_BY(mutex_) = false;
  std::optional<T> value_ PUZZLED_GUARDED_BY(mutex_);
  std::atomic<const T*> made_ = nullptr;
};

// All that is derived from one set of moves and one goal. It is shared by the instances that differ
// only in their start, or in the names of their labels. Thread-safe.
class Model {
 public:
  // Tables come in this many sizes, the largest first, for hosts with less room.
  static constexpr size_t kTiers = 3;

  // The model for the rules with `goal` as their goal, from a small cache. Null if the moves cannot
  // be learnt, or if the budget stops.
  static std::shared_ptr<Model> For(const LabelRules& rules, LabelSpan goal, Budget& budget);

  Model(MoveSystem system, Labels goal, StabilizerChain group);

  const MoveSystem& system() const { return system_; }
  const Pieces& pieces() const { return pieces_; }

  // It names the model's tables.
  const std::string& digest() const { return digest_; }

  // At least the number of states, and just that if no label is repeated.
  double most_states() const { return most_states_; }
  bool repeats_labels() const { return repeats_labels_; }

  // For a state that is in `context`. Nullopt proves that it cannot be solved.
  std::optional<Labels> ColoursOf(LabelSpan state, LabelSpan goal,
                                  MoveSystem::Context context) const;

  // Nullopt if it is too hard to tell.
  std::optional<bool> IsSolvable(LabelSpan colours, MoveSystem::Context context) const;

  // Each of these is null if the puzzle has none, or if the budget stops.
  const Ranking* ranking(Budget& budget);
  const MovePruning* pruning(Budget& budget);
  const SlideBoard* slide_board(Budget& budget);
  const SlideGroups* slide_groups(size_t tier, Budget& budget);
  const std::vector<Ranking>* patterns(size_t tier, Budget& budget);

  // Whether an instance has been hard enough for tables, and the first tier that there was room
  // for.
  std::atomic<bool> wants_tables = false;
  std::atomic<size_t> first_tier = 0;

 private:
  const MoveSystem system_;
  const Labels goal_;  // Each label is renamed as its first place.
  const StabilizerChain group_;
  const Pieces pieces_;
  const std::string digest_;
  const double most_states_;
  const bool repeats_labels_;
  std::atomic<uint64_t> bytes_ = 0;  // Of its rankings, which are all that is large.

  Lazy<Ranking> ranking_;
  Lazy<MovePruning> pruning_;
  Lazy<SlideBoard> slide_board_;
  std::array<Lazy<SlideGroups>, kTiers> slide_groups_;
  std::array<Lazy<std::vector<Ranking>>, kTiers> patterns_;

  friend class ModelCache;
};

}  // namespace puzzled::internal
