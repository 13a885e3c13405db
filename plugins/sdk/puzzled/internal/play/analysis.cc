#include "puzzled/internal/play/analysis.h"

#include <limits>

#include "puzzled/internal/count/count.h"

namespace puzzled::internal {
namespace {

constexpr StateId kStart = NumberedGraph::kStart;

void FindPar(NumberedGraph& graph, Budget& budget, Analysis& analysis) {
  std::vector<Arc> first_moves;
  graph.ListPlayerArcs(kStart, first_moves);
  analysis.first_moves = first_moves.size();
  analysis.up_to_symmetry = graph.facts().counts_classes;
  analysis.par = Distance::Of(graph.searcher().Solve(kStart, {}, budget), budget);
}

void CountBest(Instance& instance, Budget& budget, Analysis& analysis) {
  SolutionCount count = analysis.par.is_dead_end()
                            ? SolutionCount{"0", 0}
                            : CountBestSolutions(instance, analysis.par.length, budget);
  analysis.solutions = std::move(count.solutions);
  analysis.best_first_moves = count.first_moves;
}

// Where every move can be undone, either every state is a dead end or none is. If there is also
// one goal and no costs, a census from that goal tells all the rest, in little memory.
void CountStates(NumberedGraph& graph, Budget& budget, Analysis& analysis) {
  const bool has_no_dead_end =
      graph.facts().reversible && analysis.par.known() && !analysis.par.is_dead_end();
  if (has_no_dead_end) analysis.dead_ends = 0;
  const std::vector<StateId> goals =
      has_no_dead_end ? graph.Goals().value_or(std::vector<StateId>()) : std::vector<StateId>();
  if (budget.stopped()) return;
  const bool from_goal = goals.size() == 1 && !graph.weighted();
  Steps depth = -1;
  const auto on_layer = [&](uint64_t states) {
    analysis.states_seen += states;
    ++depth;
  };
  const Census census = graph.searcher().Explore(from_goal ? goals[0] : kStart, on_layer, budget);
  if (budget.stopped()) return;
  analysis.states = analysis.states_seen;
  if (from_goal) analysis.farthest = {census.farthest.at(0), Length::OfSteps(depth)};
  if (analysis.par.is_dead_end()) analysis.dead_ends = analysis.states;
}

void MeasureEveryState(NumberedGraph& graph, Budget& budget, Analysis& analysis) {
  const std::unique_ptr<StateSpace> space = graph.searcher().MakeStateSpace();
  Subgraph whole(std::bind_front(&StateSpace::ListArcs, space.get()), graph.weighted(), budget);
  if (!whole.ExpandAll(std::numeric_limits<size_t>::max())) return;
  WaveOfIds to_goal(budget);
  for (const StateId state : whole.expanded()) {
    if (budget.Tick() && space->IsGoal(state)) to_goal.Offer(state, {});
  }
  whole.SearchBackwards(to_goal);
  if (budget.stopped()) return;

  uint64_t dead_ends = 0;
  std::optional<StateId> farthest;
  for (const StateId state : whole.expanded()) {
    if (to_goal.length(state) == kNoWay) {
      ++dead_ends;
    } else if (!farthest || to_goal.length(state) > to_goal.length(*farthest)) {
      farthest = state;
    }
  }
  analysis.dead_ends = dead_ends;
  if (farthest) analysis.farthest = {space->Text(*farthest), Checked(to_goal.length(*farthest))};
}

// The part has states of its own, so that it gives back their memory.
template <void (*kPart)(NumberedGraph&, Budget&, Analysis&)>
void OnOwnStates(Instance& instance, Budget& budget, Analysis& analysis) {
  const std::unique_ptr<NumberedGraph> graph = instance.NumberStates(budget);
  if (budget.Poll()) kPart(*graph, budget, analysis);
}

}  // namespace

Analysis Analyze(Instance& instance, Budget& budget) {
  Analysis analysis;
  // Each part gets one of `shares` equal parts of the time that is left.
  const auto run = [&](auto part, size_t shares) {
    Budget share = budget.Share(shares);
    if (!budget.stopped() && share.Poll()) part(instance, share, analysis);
    budget.TakeBack(share);
    if (analysis.stop == Budget::Stop::kNone) analysis.stop = share.stop();
  };
  run(OnOwnStates<FindPar>, 2);
  if (!analysis.first_moves) analysis.par = Distance::AtLeast(0, analysis.stop);
  if (analysis.par.known()) run(CountBest, 2);
  ReturnFreeMemory();
  run(OnOwnStates<CountStates>, 1);
  ReturnFreeMemory();
  if (analysis.states && !analysis.farthest && !analysis.par.is_dead_end()) {
    run(OnOwnStates<MeasureEveryState>, 1);
  }
  return analysis;
}

}  // namespace puzzled::internal
