#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "puzzled/internal/permutes/group/made_once.h"
#include "puzzled/internal/permutes/group/move_pruning.h"
#include "puzzled/internal/permutes/group/stabilizer_chain.h"
#include "puzzled/internal/permutes/patterns/ranking.h"
#include "puzzled/internal/permutes/phases/phases.h"
#include "puzzled/internal/permutes/slides/slide_groups.h"
#include "puzzled/internal/permutes/spheres/sphere_tables.h"

namespace puzzled::internal {

// All that is derived from one set of moves and one goal. It is shared by the instances that differ
// only in their start, or in the names of their labels. Thread-safe.
class Model {
 public:
  // Tables come in this many sizes, the largest first, for hosts with less room.
  static constexpr size_t kTiers = 3;

  // The model for the rules with `goal` as their goal, from a small cache. Null if the moves cannot
  // be learnt, or if the budget stops.
  static std::shared_ptr<Model> For(const LabelRules& rules, LabelSpan goal, Budget& budget);

  // The same, but null unless it is in the cache.
  static std::shared_ptr<Model> IfKnown(const LabelRules& rules, LabelSpan goal);

  Model(MoveSystem system, Labels goal, StabilizerChain group);

  const MoveSystem& system() const { return system_; }
  const StabilizerChain& group() const { return group_; }
  const Pieces& pieces() const { return pieces_; }

  // It names the model's tables.
  const std::string& digest() const { return digest_; }

  // At least the number of states, and just that if no label is repeated.
  double max_states() const { return max_states_; }
  bool repeats_labels() const { return repeats_labels_; }

  // For a state that is in `context`. Nullopt proves that it cannot be solved.
  std::optional<Labels> ColoursOf(LabelSpan state, LabelSpan goal,
                                  MoveSystem::Context context) const;

  Solvability SolvabilityOf(LabelSpan colours, MoveSystem::Context context) const;

  bool suits_one_table() const;

  // Whether it has too many states for one table, and moves that sphere_tree.h can search.
  bool suits_spheres() const;

  // Each of these is null if the puzzle has none, or if the budget stops.
  const Ranking* ranking(Budget& budget);
  const MovePruning* pruning(Budget& budget);
  const SlideBoard* slide_board(Budget& budget);
  const SlideGroups* slide_groups(size_t tier, Budget& budget);
  const std::vector<Ranking>* patterns(size_t tier, Budget& budget);
  const SphereTables* sphere_tables(Budget& budget);
  const Phases* phases(size_t chain, Budget& budget);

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
  const double max_states_;
  const bool repeats_labels_;
  std::atomic<uint64_t> bytes_ = 0;  // Of its rankings and spheres, which are all that is large.

  MadeOnce<Ranking> ranking_;
  MadeOnce<MovePruning> pruning_;
  MadeOnce<SlideBoard> slide_board_;
  std::array<MadeOnce<SlideGroups>, kTiers> slide_groups_;
  std::array<MadeOnce<std::vector<Ranking>>, kTiers> patterns_;
  MadeOnce<SphereTables> sphere_tables_;
  std::array<MadeOnce<Phases>, Phases::kChains> phases_;

  friend class ModelCache;
};

}  // namespace puzzled::internal
