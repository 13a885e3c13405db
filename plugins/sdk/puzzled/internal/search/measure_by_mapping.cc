#include "puzzled/internal/search/measure_by_mapping.h"

#include <limits>

#include "puzzled/internal/waves/subgraph.h"

namespace puzzled::internal {
namespace {

class MoveMeasurer {
 public:
  MoveMeasurer(StateSpace& space, bool weighted, MoveDistances& after, Budget& budget)
      : space_(space),
        subgraph_(std::bind_front(&StateSpace::ListArcs, &space), weighted, budget),
        weighted_(weighted),
        after_(after),
        budget_(budget) {}

  SearchResult Run(Mapping mapping) {
    while (next_ && !space_.IsGoal(*next_)) {
      budget_.Prove(subgraph_.FromRoot(*next_).cost);
      Step();
    }
    if (!next_) return SearchResult::Exhausted(budget_);
    const Length best = subgraph_.FromRoot(*next_);
    const SearchResult result = SearchResult::Of(best, weighted_);
    if (*next_ == Subgraph::kRoot) {
      if (mapping == Mapping::kWhileCheap) return result;
      subgraph_.Expand(Subgraph::kRoot);
      if (budget_.stopped()) return result;
    }
    subgraph_.ForEachArc(0, [&](Arc arc) { moves_.push_back(arc); });
    after_.resize(moves_.size());
    NameBestMove(*next_);

    // Where moves can be undone and each costs 1, that much settles them all.
    while (next_ && subgraph_.FromRoot(*next_) <= best) Step();
    // A move that is still open after that may lead far from the rest, and is better searched
    // alone.
    const size_t max_expanded = mapping == Mapping::kWhileCheap
                                    ? kMaxGrowth * subgraph_.expanded().size()
                                    : std::numeric_limits<size_t>::max();
    while (!Settle() && subgraph_.expanded().size() < max_expanded) {
      const size_t enough = subgraph_.expanded().size() * 3 / 2 + 1;
      while (next_ && subgraph_.expanded().size() < enough) Step();
    }
    return result;
  }

 private:
  static constexpr size_t kMaxGrowth = 3;

  void Step() {
    if (!space_.IsGoal(*next_)) subgraph_.Expand(*next_);
    next_ = subgraph_.Take();
  }

  // It needs no memory and cannot be stopped, so that a best move is always known.
  void NameBestMove(StateId goal) {
    StateId first = goal;
    for (size_t index = subgraph_.expanded().size() - 1; index > 0; --index) {
      const StateId from = subgraph_.expanded()[index];
      subgraph_.ForEachArc(index, [&](Arc arc) {
        if (arc.to == first && subgraph_.IsTight(from, arc)) first = from;
      });
    }
    for (size_t move = 0; move < moves_.size(); ++move) {
      if (moves_[move].to != first) continue;
      after_[move] = subgraph_.FromRoot(goal) - subgraph_.FromRoot(first);
    }
  }

  // A way within the subgraph is the best if none that leaves it could be better, even if every
  // state at its edge were one cheap move from a goal. Returns whether there is no more to do.
  bool Settle() {
    if (budget_.stopped()) return true;
    WaveOfIds found(budget_);
    WaveOfIds possible(budget_);
    std::vector<bool> expanded(subgraph_.end_of_ids());
    for (const StateId state : subgraph_.expanded()) expanded[state] = true;
    for (StateId state = 0; state < expanded.size() && budget_.Tick(); ++state) {
      if (expanded[state] && state != Subgraph::kRoot) continue;
      const bool is_goal = space_.IsGoal(state);
      if (expanded[state] && !is_goal) continue;
      if (is_goal) found.Offer(state, {});
      possible.Offer(state, is_goal ? Length() : Length::OfMove(weighted_ ? 0 : 1));
    }
    subgraph_.SearchBackwards(found);
    subgraph_.SearchBackwards(possible);
    if (budget_.stopped()) return true;
    bool settled = true;
    for (size_t move = 0; move < moves_.size(); ++move) {
      const Length way = found.length(moves_[move].to);
      if (way == possible.length(moves_[move].to)) after_[move] = Checked(way);
      settled &= after_[move].has_value();
    }
    return settled;
  }

  StateSpace& space_;
  Subgraph subgraph_;
  const bool weighted_;
  MoveDistances& after_;
  Budget& budget_;
  std::optional<StateId> next_ = subgraph_.Take();
  std::vector<Arc> moves_;
};

}  // namespace

SearchResult MeasureInSpace(StateSpace& space, bool weighted, MoveDistances& after, Budget& budget,
                            Mapping mapping) {
  return MoveMeasurer(space, weighted, after, budget).Run(mapping);
}

}  // namespace puzzled::internal
