#pragma once

#include "puzzled/internal/search/best_first.h"

namespace puzzled::internal {

// Two searches by cost, from the start and from the goals. The side with fewer states waiting goes
// on, until no meeting could be better than the best so far.
template <SearchableBackwards P>
class CheapestMeeting {
 public:
  CheapestMeeting(const PuzzleGraph<P>& graph, Budget& budget) : graph_(graph), budget_(budget) {}

  SearchResult Run(Steps max_path_steps) {
    Reach(forward_, backward_, graph_.start(), {}, 0);
    graph_.ForEachGoal([&](const State& goal) { Reach(backward_, forward_, goal, {}, 0); });
    while (!budget_.stopped()) {
      const bool forwards =
          forward_.map().size() < kHeadStart || forward_.waiting() <= backward_.waiting();
      Side& side = forwards ? forward_ : backward_;
      const std::optional<StateId> id = side.wave.Take();
      if (!id) break;
      side.radius = side.wave.length(*id);
      const Length bound = forward_.radius + backward_.radius;
      if (bound >= best_) break;
      budget_.Prove(bound.cost);
      if (!budget_.Expand()) break;
      if (forwards) {
        ExpandForwards(*id);
      } else {
        ExpandBackwards(*id);
      }
    }
    if (budget_.stopped()) return {SearchResult::kGaveUp};
    SearchResult result = SearchResult::Of(best_, graph_.weighted());
    if (best_ != kNoWay && IsPathWanted<State>(best_.steps, max_path_steps, budget_)) {
      result.path = Trace();
    }
    return result;
  }

 private:
  using State = StateOf<P>;

  struct Side {
    Side(const PuzzleGraph<P>& graph, bool merges, Budget& budget) : wave(budget, graph, merges) {}

    const ClassMap<P, WayByMoves>& map() const { return wave.ways(); }
    size_t waiting() const { return wave.queue().size(); }

    Length LengthTo(const State& state) const {
      const std::optional<StateId> id = map().Find(state);
      return id ? wave.length(*id) : kNoWay;
    }

    BestFirstWave<ClassMap<P, WayByMoves>, CostQueue> wave;
    Length radius;  // Every nearer state has been expanded.
  };

  [[gnu::noinline]] void Reach(Side& side, const Side& other, const State& state, Length length,
                               StateId parent) {
    if (!side.wave.Offer(state, length, parent)) return;
    if (const Length whole = length + other.LengthTo(state); whole < best_) {
      best_ = whole;
      meeting_ = state;
    }
  }

  void ExpandForwards(StateId id) {
    graph_.ForEachEdge(forward_.map().state(id), [&](Edge<State> edge) {
      Reach(forward_, backward_, edge.to, forward_.radius + Length::OfMove(edge.cost), id);
    });
  }

  // A move and its reverse need not cost the same, so each cost is asked of the state before.
  void ExpandBackwards(StateId id) {
    const State& state = backward_.map().state(id);
    graph_.ForEachPredecessor(state, [&](const State& previous) {
      if (!budget_.Tick() || backward_.LengthTo(previous) <= backward_.radius) return;
      const Length move = Length::OfMove(graph_.EdgeBetween(previous, state).cost);
      Reach(backward_, forward_, previous, backward_.radius + move, id);
    });
  }

  Path Trace() const {
    PathBuilder<P> builder(graph_);
    const std::vector<StateId> before = forward_.wave.WayBack(*forward_.map().Find(meeting_));
    for (size_t at = before.size() - 1; at > 0; --at) {
      builder.MoveTo(forward_.map().state(before[at - 1]));
    }
    const std::vector<StateId> after = backward_.wave.WayBack(*backward_.map().Find(meeting_));
    for (size_t at = 1; at < after.size(); ++at) builder.MoveTo(backward_.map().state(after[at]));
    return std::move(builder).Take();
  }

  const PuzzleGraph<P>& graph_;
  Budget& budget_;
  Side forward_{graph_, graph_.symmetric(), budget_};
  Side backward_{graph_, graph_.merges_backwards(), budget_};
  Length best_ = kNoWay;
  State meeting_{};
};

struct BidirectionalDijkstra {
  static constexpr Algorithm kAlgorithm = {
      .name = "bidirectional-dijkstra",
      .applies = [](const Profile& profile) { return profile.searchable_backwards; },
      .suits =
          [](const Profile& profile) {
            return profile.weighted && !profile.has_bound && profile.ranks > Dijkstra::kMaxRanks;
          },
      .traces_cheaply = true};

  template <SearchableBackwards P>
    requires HasCosts<P>
  static SearchResult Run(const PuzzleGraph<P>& graph, Steps max_path_steps, Budget& budget) {
    return CheapestMeeting<P>(graph, budget).Run(max_path_steps);
  }
};

}  // namespace puzzled::internal
