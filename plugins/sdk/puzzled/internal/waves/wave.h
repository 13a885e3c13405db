#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "puzzled/internal/rules/puzzle_graph.h"
#include "puzzled/internal/waves/class_map.h"
#include "puzzled/internal/waves/filtered_expander.h"
#include "puzzled/internal/waves/packed_wave.h"

namespace puzzled::internal {

// For Wave::Advance, to finish the layer.
struct NoneWanted {
  bool operator()(const auto& /*state*/) const { return false; }
};

// Breadth-first search over hashed states, a layer at a time, from the start or from the goals.
// Each layer is in the order of its states' first shortest paths. If it `merges`, it keeps only the
// first of the states that have one canonical state.
//
// It begins on a ClassMap, which is quickest while there are few states, and hands over to a
// PackedWave if it grows large. Nothing but the time and the memory shows when.
template <typename P, Direction kDirection>
class Wave {
 public:
  using State = StateOf<P>;
  using Id = uint64_t;

  Wave(const PuzzleGraph<P>& graph, bool merges, WaveNeeds needs, Budget& budget)
      : graph_(graph), merges_(merges), needs_(needs), budget_(budget) {
    if constexpr (kIsForwards) {
      seen_.Insert(graph.start(), 0);
    } else {
      graph.ForEachGoal([&](const State& goal) { seen_.Insert(goal, 0); });
    }
  }

  Steps depth() const { return depth_; }
  Id size() const { return packed_ != nullptr ? packed_->store().size() : seen_.size(); }
  Id layer_begin() const { return layer_begin_; }
  Id layer_size() const { return size() - layer_begin_; }

  // Before the last layer, it needs look-ups, and may give the canonical state.
  State state(Id id) const {
    if constexpr (Packable<State>) {
      if (packed_ != nullptr) return Unpacked<State>(packed_->store()[id]);
    }
    return seen_.state(id);
  }

  // This needs look-ups, as do the next two.
  std::optional<StateId> IdOf(const State& state) const {
    if (packed_ == nullptr) return seen_.Find(state);
    return FindPacked(state);
  }

  // Says that the state is soon to be looked up.
  void Prefetch(const State& state) const {
    if (packed_ != nullptr) {
      PrefetchPacked(state);
    } else if (seen_.outgrows_cache()) {
      seen_.Prefetch(state);
    }
  }

  // Known for every state within depth() of a goal.
  std::optional<Steps> Distance(const State& state) const
    requires(kDirection == Direction::kBackwards)
  {
    const std::optional<StateId> id = IdOf(state);
    if (!id) return std::nullopt;
    return std::ranges::upper_bound(layer_ends_, *id) - layer_ends_.begin();
  }

  // The first state of the last layer that is `wanted`. `foresee(state)` hears of each a little
  // before, so that it can fetch what that will read.
  template <typename Foresee = AnyCallback>
  std::optional<Id> FindInLayer(auto wanted, Foresee foresee = {}) const {
    std::optional<Id> found;
    for (Id id = layer_begin_; id < size() && !found && budget_.Tick(); id += kAtOnce) {
      found = Find(id, std::min<Id>(id + kAtOnce, size()), wanted, foresee);
    }
    return found;
  }

  // Adds the next layer, but stops soon after its first state that is `wanted`, or when the budget
  // does.
  template <typename Wanted = NoneWanted, typename Foresee = AnyCallback>
  std::optional<Id> Advance(Wanted wanted = {}, Foresee foresee = {}) {
    if (packed_ == nullptr && layer_size() > kThinLayer) PackIfLarge();
    previous_layer_size_ = layer_size();
    const Id begin = std::exchange(layer_begin_, size());
    if (!kIsForwards) memory_.Push(layer_ends_, layer_begin_);
    ++depth_;
    if (budget_.stopped()) return std::nullopt;
    if (packed_ == nullptr) return AdvanceUnpacked(begin, wanted, foresee);
    return packed_->Advance(begin, [&](RecordSpan states) {  //
      return FindAmong(states, wanted, foresee);
    });
  }

  // The moves to a state of the last layer. It needs paths.
  Path PathTo(Id id) const {
    Path path(depth_);
    for (Steps step = depth_ - 1; step >= 0; --step) {
      const Trail::Arrival arrival = ArrivalAt(id);
      path[step] = arrival.move;
      id = arrival.parent;
    }
    return path;
  }

 private:
  static constexpr bool kIsForwards = kDirection == Direction::kForwards;
  static constexpr size_t kAtOnce = 64;

  // Batches gain nothing on so few states.
  static constexpr Id kThinLayer = 64;

  // Without ReverseMoves, both directions run the same code.
  static constexpr Direction kMoves = HasReverseMoves<P> ? kDirection : Direction::kForwards;

  Trail::Arrival ArrivalAt(Id id) const {
    if (id >= seen_.size()) return packed_->ArrivalAt(id);
    const StateId parent = seen_.label(id);
    return {parent, graph_.MoveBetween(seen_.state(parent), seen_.state(id))};
  }

  std::optional<Id> AdvanceUnpacked(Id begin, auto& wanted, [[maybe_unused]] auto& foresee) {
    std::optional<Id> found;
    if constexpr (SmallState<State>) {
      if (expander_.IsWorthIt(seen_)) {
        expander_.Expand(graph_, seen_, begin, layer_begin_, [&](auto batch) {
          const StateId first_new = seen_.size();
          seen_.InsertAll(batch, [](const auto& arrival) { return arrival.parent; });
          found = Find(first_new, seen_.size(), wanted, foresee);
          return !found && budget_.Tick();
        });
        return found;
      }
    }
    for (StateId id = begin; id < layer_begin_ && !found && budget_.Expand(); ++id) {
      graph_.template ForEachNeighbour<kMoves>(seen_.state(id), [&](const State& next) {
        // A great many moves may lead to one state.
        if (found || (!kIsForwards && !budget_.Tick())) return;
        if (seen_.Insert(next, id) && wanted(next)) found = seen_.size() - 1;
      });
    }
    return found;
  }

  std::optional<Id> Find(Id begin, Id end, auto& wanted, auto& foresee) const {
    if (packed_ != nullptr) {
      const auto found = FindAmong(packed_->store().Between(begin, end), wanted, foresee);
      return found ? std::optional<Id>(begin + *found) : std::nullopt;
    }
    if (std::is_trivially_destructible_v<State>) {
      for (StateId id = begin; id < end; ++id) foresee(seen_.state(id));
    }
    for (StateId id = begin; id < end; ++id) {
      if (wanted(seen_.state(id))) return id;
    }
    return std::nullopt;
  }

  template <typename Wanted, typename Foresee>
  static std::optional<size_t> FindAmong([[maybe_unused]] RecordSpan states,
                                         [[maybe_unused]] Wanted& wanted,
                                         [[maybe_unused]] Foresee& foresee) {
    if constexpr (Packable<State> && !std::same_as<Wanted, NoneWanted>) {
      constexpr size_t kAhead = std::same_as<Foresee, AnyCallback> ? 0 : 8;
      State state{};
      for (size_t index = 0; index < states.size; ++index) {
        if (kAhead > 0 && index + kAhead < states.size) {
          Unpack(states[index + kAhead], state);
          foresee(state);
        }
        Unpack(states[index], state);
        if (wanted(state)) return index;
      }
    }
    return std::nullopt;
  }

  [[gnu::noinline]] std::optional<StateId> FindPacked([[maybe_unused]] const State& state) const {
    if constexpr (Packable<State>) {
      const StateStore& store = packed_->store();
      const Record key = merges_ ? RecordOf(graph_.Canonical(state), store.words())
                                 : RecordOf(state, store.words());
      if (key.size() == store.words()) return store.Find(key.data());
    }
    return std::nullopt;
  }

  void PrefetchPacked([[maybe_unused]] const State& state) const {
    if constexpr (Packable<State>) {
      const StateStore& store = packed_->store();
      if (!merges_) store.Prefetch(RecordOf(state, store.words()).data());
    }
  }

  [[gnu::noinline]] void PackIfLarge() {
    if constexpr (Packable<State>) {
      constexpr double kMaxUnpacked = SmallState<State> ? 1 << 16 : 1 << 14;
      constexpr uint64_t kMinMemory = uint64_t{8} << 20;
      const auto layer = static_cast<double>(layer_size());
      const double next_layer = layer * layer / static_cast<double>(previous_layer_size_);
      if (stays_unpacked_ || static_cast<double>(size()) + next_layer <= kMaxUnpacked) return;
      const std::optional<size_t> words = FindRecordWords();
      stays_unpacked_ = !words || !budget_.memory().Fits(kMinMemory);
      if (stays_unpacked_) return;
      auto packed = std::make_unique<PackedWave>(
          std::make_unique<PackedGraphOf<P, kMoves>>(graph_, merges_), *words, needs_, budget_);
      for (StateId id = 0; id < seen_.size() && budget_.Tick(); ++id) {
        packed->store().Seed(RecordOf(seen_.key(id), *words).data(),
                             merges_ ? RecordOf(seen_.state(id), *words).data() : nullptr);
      }
      packed->store().Index();
      if (!budget_.stopped()) packed_ = std::move(packed);
    }
  }

  // Nullopt if the states differ so much in size that most of each record would be wasted.
  std::optional<size_t> FindRecordWords() const {
    constexpr size_t kSmallBytes = 128;
    size_t widest = 0;
    uint64_t total = 0;
    for (StateId id = 0; id < seen_.size(); ++id) {
      const size_t bytes = PackedSize(seen_.key(id));
      widest = std::max({widest, bytes, merges_ ? PackedSize(seen_.state(id)) : 0});
      total += bytes;
    }
    if (widest > kSmallBytes + 4 * total / seen_.size()) return std::nullopt;
    return WordsFor(widest);
  }

  const PuzzleGraph<P>& graph_;
  const bool merges_;
  const WaveNeeds needs_;
  Budget& budget_;
  Reservation memory_{budget_};
  FilteredExpander<P, kMoves> expander_{budget_};
  ClassMap<P, StateId> seen_{graph_, merges_, budget_};  // Labelled with the parent.
  std::unique_ptr<PackedWave> packed_;                   // It has those states too.
  bool stays_unpacked_ = false;
  std::vector<StateId> layer_ends_;  // Only backwards, and of all but the last.
  Id layer_begin_ = 0;
  Id previous_layer_size_ = 1;
  Steps depth_ = 0;
};

template <typename P>
using ForwardWave = Wave<P, Direction::kForwards>;

// It always has look-ups.
template <SearchableBackwards P>
class BackwardWave : public Wave<P, Direction::kBackwards> {
 public:
  BackwardWave(const PuzzleGraph<P>& graph, Budget& budget)
      : BackwardWave(graph, graph.merges_backwards(), budget) {}

  BackwardWave(const PuzzleGraph<P>& graph, bool merges, Budget& budget)
      : Wave<P, Direction::kBackwards>(graph, merges, {.look_ups = true}, budget) {}
};

}  // namespace puzzled::internal
