// The law of the tag Symmetric.

#include <map>
#include <utility>

#include "puzzled/internal/laws/laws.h"

namespace puzzled::internal {
namespace {

// How many moves lead to each canonical state at each cost.
using Outcomes = std::map<std::pair<StateId, Steps>, size_t>;

// A move within a class is on no best path, so it may come and go.
Outcomes OutcomesOf(NumberedGraph& graph, StateId state,
                    const std::vector<NumberedGraph::Move>& moves) {
  const StateId own = graph.Canonical(state);
  Outcomes outcomes;
  for (const NumberedGraph::Move& move : moves) {
    const StateId canonical = graph.Canonical(move.to);
    if (canonical != own) ++outcomes[{canonical, move.cost}];
  }
  return outcomes;
}

Finding CompareOutcomes(const Trial& trial, StateId state, Outcomes real, Outcomes canonical) {
  Outcomes either = real;
  either.insert(canonical.begin(), canonical.end());
  for (const auto& [outcome, count] : either) {
    if (real[outcome] == canonical[outcome]) continue;
    const auto [to, cost] = outcome;
    return Broken(trial.Show(state), " has ", Counted(real[outcome], "move"),
                  trial.graph.weighted() ? absl::StrCat(" of cost ", cost) : "", " to states like ",
                  trial.Show(to), ", but its canonical state ",
                  trial.Show(trial.graph.Canonical(state)), " has ", canonical[outcome]);
  }
  return {Finding::kHolds};
}

bool HasRank(NumberedGraph& graph, StateId state) {
  const std::optional<AbilityProbe::Ranking> ranking = graph.abilities().Rank(state);
  return ranking && ranking->unranked == state;
}

}  // namespace

Finding CheckSymmetry(const Trial& trial, StateId state) {
  NumberedGraph& graph = trial.graph;
  if (!graph.facts().symmetric) return {};
  const StateId canonical = graph.Canonical(state);
  const auto broken = [&](const auto&... why) {
    return Broken("the canonical state of ", trial.Show(state), " is ", trial.Show(canonical),
                  ", but ", why...);
  };
  if (const StateId again = graph.Canonical(canonical); again != canonical) {
    return broken("that one's is ", trial.Show(again));
  }
  if (graph.IsGoal(state) != graph.IsGoal(canonical)) {
    return broken("only the ", graph.IsGoal(state) ? "first" : "second", " is a goal");
  }
  if (HasRank(graph, graph.Canonical(NumberedGraph::kStart)) && !HasRank(graph, canonical)) {
    return broken("that has no rank, although the start's canonical state has one");
  }
  const auto compare = [&](auto list) {
    Outcomes real = OutcomesOf(graph, state, (graph.*list)(state));
    Outcomes merged = OutcomesOf(graph, canonical, (graph.*list)(canonical));
    return CompareOutcomes(trial, state, std::move(real), std::move(merged));
  };
  Finding finding = compare(&NumberedGraph::Moves);
  if (finding.kind == Finding::kBroken) return finding;
  finding = compare(&NumberedGraph::PlayerMoves);
  if (finding.kind == Finding::kBroken) return Broken("with MoreMoves, ", finding.fault);
  return finding;
}

}  // namespace puzzled::internal
