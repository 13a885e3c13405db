#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "puzzled/internal/budget/reservation.h"
#include "puzzled/internal/budget/team.h"
#include "puzzled/internal/search/heuristic.h"
#include "puzzled/internal/waves/class_map.h"
#include "puzzled/internal/waves/sort_by_key.h"

namespace puzzled::internal {

// Breadth-first search that keeps only the most promising states of each layer. It finds a solution
// soon, and a better one if it is wider, but it proves nothing.
template <typename P>
class Beam {
 public:
  // It looks only for solutions that cost less than `ceiling`.
  Beam(const PuzzleGraph<P>& graph, const Heuristic<P>& heuristic, size_t width, Steps ceiling,
       Budget& budget)
      : graph_(graph), heuristic_(heuristic), width_(width), ceiling_(ceiling), budget_(budget) {}

  QuickResult Run() {
    if (!kept_.Insert(graph_.start(), {})) return {};
    // A narrow beam that has lost its way could wander for ever.
    constexpr Steps kMaxStepsForEach = 16;
    const Steps start_bound = Promise(heuristic_.Bound(graph_.start()));
    const Steps scale = AddSteps(start_bound, static_cast<Steps>(width_));
    if (ceiling_ != kDeadEnd && start_bound > 0) {
      bound_weight_ = static_cast<double>(ceiling_) / static_cast<double>(start_bound);
    }
    StateId begin = 0;
    for (Steps steps = 1; begin < kept_.size() && !budget_.stopped(); ++steps) {
      if (steps / kMaxStepsForEach > scale) return {std::move(found_), /*was_cut=*/true};
      candidates_.clear();
      ExpandLayer(begin, steps);
      if (found_ && !graph_.weighted()) break;
      begin = kept_.size();
      if (!budget_.stopped() && memory_.Reserve(spare_, candidates_.size())) KeepTheBest();
    }
    return {std::move(found_), was_cut_ || budget_.stopped()};
  }

 private:
  using State = StateOf<P>;

  struct Arrival {
    Steps cost;
    StateId parent;
    MoveIndex move;
  };

  // The state is left out, since it may be large and most candidates are dropped.
  struct Candidate {
    Steps rank;
    StateId parent;
    MoveIndex move;
  };

  // What one thread makes of its part of a layer.
  struct alignas(64) Harvest {
    std::vector<Candidate> candidates;
    std::optional<Candidate> goal;  // The best, with its cost as its rank.
  };

  // It goes in blocks, since what the threads have found is charged only when it is gathered.
  void ExpandLayer(StateId begin, Steps steps) {
    constexpr size_t kCandidatesOfABlock = 1 << 15;
    constexpr size_t kFirstBlock = 16;
    size_t block = kFirstBlock;
    for (size_t first = begin; first < kept_.size() && !budget_.stopped();) {
      const size_t size = std::min<size_t>(block, kept_.size() - first);
      const bool is_long = first > begin && size > block / 8;
      harvests_.resize(is_long ? budget_.limits().threads : 1);
      RunTeam(harvests_.size(), budget_, [&](size_t member, Budget& own) {
        const size_t end = first + size * (member + 1) / harvests_.size();
        for (size_t id = first + size * member / harvests_.size(); id < end && own.Expand(); ++id) {
          Expand(id, harvests_[member]);
        }
      });
      for (Harvest& harvest : harvests_) Gather(harvest, steps);
      first += size;
      block = kCandidatesOfABlock * (first - begin) / (candidates_.size() + first - begin) + 1;
    }
  }

  void Expand(StateId id, Harvest& harvest) const {
    const Arrival here = kept_.label(id);
    const State& parent = kept_.state(here.parent);
    graph_.ForEachEdge(kept_.state(id), [&](Edge<State> edge) {
      if (edge.to == parent) return;
      const Length bound = heuristic_.Bound(edge.to);
      const Steps estimate = AddSteps(AddSteps(here.cost, edge.cost), bound.cost);
      if (estimate >= (harvest.goal ? harvest.goal->rank : ceiling_)) return;
      if (bound == Length() && graph_.IsGoal(edge.to)) {
        harvest.goal = {estimate, id, edge.move};
      } else {
        harvest.candidates.push_back(
            {Priority(estimate - bound.cost, Promise(bound)), id, edge.move});
      }
    });
  }

  void Gather(Harvest& harvest, Steps steps) {
    if (harvest.goal && harvest.goal->rank < ceiling_) {
      ceiling_ = harvest.goal->rank;
      found_ = {{ceiling_, steps}, Trace(harvest.goal->parent, harvest.goal->move, steps)};
    }
    if (memory_.Reserve(candidates_, candidates_.size() + harvest.candidates.size())) {
      candidates_.insert(candidates_.end(), harvest.candidates.begin(), harvest.candidates.end());
    }
    harvest.candidates.clear();
    harvest.goal.reset();
  }

  // Where nothing bounds the cost, the number of moves still shows the way.
  static Steps Promise(Length bound) { return std::max(bound.cost, bound.steps); }

  // The least is the most promising. By cost plus a loose bound, that would always be the path of
  // the cheapest moves. So the bound goes alone until a solution shows how loose it is.
  Steps Priority(Steps cost, Steps bound) const {
    if (!graph_.weighted() || !bound_weight_) return bound;
    constexpr double kMaxWeighted = 0x1p62;
    return AddSteps(cost, static_cast<Steps>(
                              std::min(static_cast<double>(bound) * *bound_weight_, kMaxWeighted)));
  }

  void KeepTheBest() {
    SortByKey(candidates_, spare_, [](const Candidate& candidate) { return candidate.rank; });
    const size_t full = kept_.size() + width_;
    for (const Candidate& candidate : candidates_) {
      if (!budget_.Tick()) return;
      was_cut_ |= kept_.size() == full;
      if (kept_.size() == full) return;
      const Steps cost = kept_.label(candidate.parent).cost;
      graph_.ForEachEdge(kept_.state(candidate.parent), [&](Edge<State> edge) {
        if (edge.move != candidate.move) return;
        kept_.Insert(edge.to, {cost + edge.cost, candidate.parent, edge.move});
      });
    }
  }

  Path Trace(StateId id, MoveIndex last, Steps steps) const {
    Path path(steps, last);
    for (Steps step = steps - 2; step >= 0; --step) {
      path[step] = kept_.label(id).move;
      id = kept_.label(id).parent;
    }
    return path;
  }

  const PuzzleGraph<P>& graph_;
  const Heuristic<P>& heuristic_;
  const size_t width_;
  Steps ceiling_;
  Budget& budget_;
  Reservation memory_{budget_};
  ClassMap<P, Arrival> kept_{graph_, graph_.symmetric(), budget_};
  std::vector<Candidate> candidates_;
  std::vector<Candidate> spare_;
  std::vector<Harvest> harvests_;
  std::optional<Solution> found_;
  std::optional<double> bound_weight_;
  bool was_cut_ = false;
};

}  // namespace puzzled::internal
