#pragma once

#include <memory>
#include <span>

#include "absl/functional/function_ref.h"
#include "puzzled/internal/budget/reservation.h"
#include "puzzled/internal/rules/puzzle_graph.h"
#include "puzzled/internal/waves/class_map.h"
#include "puzzled/internal/waves/recent_filter.h"

namespace puzzled::internal {

// Expands the layers of one wave through a RecentFilter, and hands on what passes in batches, whose
// waits for memory overlap. It can be used only if the state is small.
template <typename P, Direction kDirection>
class FilteredExpander {
 public:
  using State = StateOf<P>;
  using Map = ClassMap<P, StateId>;
  using Batch = std::span<const Arrival<State>>;

  explicit FilteredExpander(Budget& budget) : budget_(budget), memory_(budget) {}

  static bool IsWorthIt(const Map& seen) { return seen.size() >= 64; }

  // Gives `take` the neighbours of the states from `begin` up to `end`, in order, for as long as it
  // returns true and the budget lasts. It must add them to `seen`.
  [[gnu::flatten]] void Expand(const PuzzleGraph<P>& graph, const Map& seen, StateId begin,
                               StateId end, absl::FunctionRef<bool(Batch)> take) {
    if (filter_ == nullptr) {
      if (!memory_.Grow(sizeof(Filter))) return;
      filter_ = std::make_unique<Filter>(seen.state(0));
    }
    Filter& filter = *filter_;
    bool go_on = true;
    size_t count = 0;
    for (StateId id = begin; id < end && go_on && budget_.Expand(); ++id) {
      const auto offer = [&](const State& neighbour) {
        count = filter.Offer(neighbour, id, count);
        if (count < Filter::kCapacity) return;
        go_on = go_on && Flush(seen, filter.arrivals(count), take);
        count = 0;
      };
      graph.template ForEachNeighbour<kDirection>(seen.state(id), offer);
    }
    if (go_on) Flush(seen, filter.arrivals(count), take);
  }

 private:
  using Filter = RecentFilter<std::conditional_t<SmallState<State>, State, int>>;

  [[gnu::noinline]] static bool Flush(const Map& seen, Batch batch,
                                      absl::FunctionRef<bool(Batch)> take) {
    if (seen.outgrows_cache()) {
      for (const Arrival<State>& arrival : batch) seen.Prefetch(arrival.state);
      for (const Arrival<State>& arrival : batch) seen.PrefetchEntry(arrival.state);
    }
    return take(batch);
  }

  Budget& budget_;
  Reservation memory_;
  std::unique_ptr<Filter> filter_;
};

}  // namespace puzzled::internal
