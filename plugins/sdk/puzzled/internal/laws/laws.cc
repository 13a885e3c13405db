#include "puzzled/internal/laws/laws.h"

#include <algorithm>
#include <array>
#include <set>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/text.h"

namespace puzzled::internal {
namespace {

const Finding kHolds;
const Finding kDoesNotApply = {.applies = false};

Finding Broken(const auto&... pieces) { return {.fault = absl::StrCat(pieces...)}; }

std::string Show(const Trial& trial, StateId state) { return Quoted(trial.model.Text(state)); }

std::vector<StateId> Targets(const std::vector<Model::Move>& moves) {
  std::vector<StateId> targets;
  targets.reserve(moves.size());
  for (const Model::Move& move : moves) targets.push_back(move.to);
  return targets;
}

// Tries `check(trial, state)` on each state, up to the first fault.
template <Finding (*kCheck)(const Trial&, StateId)>
Finding ForEachState(const Trial& trial) {
  Finding all = kDoesNotApply;
  for (const StateId state : trial.graph.states()) {
    Finding finding = kCheck(trial, state);
    if (!finding.fault.empty()) return finding;
    all.applies |= finding.applies;
  }
  return all;
}

Finding CheckNames(const Trial& trial, StateId state) {
  if (const std::string text = trial.model.Text(state); Printable(text) != text) {
    return Broken("the text ", Quoted(text), " is not one line of UTF-8");
  }
  std::set<std::string> names;
  for (const auto& [to, name] : trial.graph.Moves(state)) {
    if (name.empty() || absl::StrContains(name, ' ') || Printable(name) != name) {
      return Broken("a move from ", Show(trial, state), " is called ", Quoted(name),
                    ", which is not one word");
    }
    if (!names.insert(name).second) {
      return Broken("two moves from ", Show(trial, state), " are called ", Quoted(name));
    }
  }
  return kHolds;
}

Finding CheckRepeatable(const Trial& trial, StateId state) {
  const auto same = [](const Model::Move& a, const Model::Move& b) {
    return a.to == b.to && a.name == b.name;
  };
  if (absl::c_equal(trial.graph.Moves(state), trial.model.Moves(state), same)) return kHolds;
  return Broken("the moves from ", Show(trial, state), " differ from one call to the next");
}

Finding CheckRank(const Trial& trial, StateId state) {
  const std::optional<Model::Ranking> ranking = trial.model.Rank(state);
  if (!ranking) return kDoesNotApply;
  const std::string has_rank = absl::StrCat(Show(trial, state), " has rank ", ranking->rank);
  if (!ranking->unranked) return Broken(has_rank, ", but StateCount is ", ranking->count);
  if (*ranking->unranked == state) return kHolds;
  const bool collides = trial.model.Rank(*ranking->unranked).value().rank == ranking->rank;
  return Broken(has_rank, collides ? ", and so has " : ", for which Unrank gives ",
                Show(trial, *ranking->unranked));
}

Finding CheckRankMoves(const Trial& trial, StateId state) {
  const std::optional<Model::Ranking> ranking = trial.model.Rank(state);
  const auto ranks = ranking ? trial.model.RankMoves(ranking->rank) : std::nullopt;
  if (!ranks) return kDoesNotApply;
  std::set<uint64_t> given(ranks->begin(), ranks->end());
  std::set<uint64_t> expected = {ranking->rank};
  given.insert(ranking->rank);
  for (const Model::Move& move : trial.graph.Moves(state))
    expected.insert(trial.model.Rank(move.to).value().rank);
  return given == expected ? kHolds
                           : Broken("RankMoves and Moves differ from ", Show(trial, state));
}

Finding CheckGoalList(const Trial& trial) {
  const std::optional<std::vector<StateId>> goals = trial.model.Goals();
  if (!goals) return kDoesNotApply;
  for (const StateId goal : *goals) {
    if (!trial.model.IsGoal(goal))
      return Broken(Show(trial, goal), " is listed, but IsGoal is false");
  }
  for (const StateId state : trial.graph.states()) {
    if (trial.model.IsGoal(state) && !absl::c_linear_search(*goals, state)) {
      return Broken(Show(trial, state), " is a goal, but is not listed");
    }
  }
  return kHolds;
}

Finding CheckMirror(const Trial& trial) {
  constexpr size_t kMostStates = 300;  // Each costs the square of its number of moves.
  const std::vector<StateId>& states = trial.graph.states();
  for (const StateId state : std::span(states).first(std::min(states.size(), kMostStates))) {
    const std::optional<std::vector<StateId>> predecessors = trial.model.Predecessors(state);
    if (!predecessors) return kDoesNotApply;
    for (const Model::Move& move : trial.graph.Moves(state)) {
      if (absl::c_linear_search(trial.model.Predecessors(move.to).value(), state)) continue;
      return Broken("the move ", move.name, " from ", Show(trial, state), " to ",
                    Show(trial, move.to), " has no reverse");
    }
    for (const StateId previous : *predecessors) {
      if (absl::c_linear_search(Targets(trial.model.Moves(previous)), state)) continue;
      return Broken("a reverse move leads from ", Show(trial, state), " to ", Show(trial, previous),
                    ", but no move leads back");
    }
  }
  return kHolds;
}

Finding CheckBound(const Trial& trial, StateId state, Steps bound) {
  const std::optional<Steps> way = trial.graph.WayToGoal(state);
  if (!way || bound <= *way) return kHolds;
  return Broken("the bound at ", Show(trial, state), " is ", bound, ", but a goal is ",
                Counted(*way, "step"), " away");
}

Finding CheckLowerBound(const Trial& trial, StateId state) {
  const std::optional<Steps> bound = trial.model.LowerBound(state);
  return bound ? CheckBound(trial, state, *bound) : kDoesNotApply;
}

Finding CheckBoundBetween(const Trial& trial, StateId state) {
  const std::optional<Steps> bound = trial.model.BoundBetween(trial.model.Start(), state);
  if (!bound) return kDoesNotApply;
  const Steps distance = trial.graph.DistanceFromStart(state);
  if (*bound <= distance) return kHolds;
  return Broken("the bound from the start to ", Show(trial, state), " is ", *bound, ", but it is ",
                Counted(distance, "step"), " away");
}

Finding CheckWalker(const Trial& trial, StateId state) {
  const std::optional<std::vector<Model::Visit>> visits = trial.model.Walk(state);
  if (!visits) return kDoesNotApply;
  std::vector<StateId> expected = Targets(trial.graph.Moves(state));
  expected.insert(expected.begin(), state);
  if (!absl::c_equal(*visits, expected, [](Model::Visit a, StateId b) { return a.state == b; })) {
    return Broken("a walker's branches from ", Show(trial, state),
                  " are not its moves, in their order");
  }
  for (const auto& [at, bound] : *visits) {
    if (Finding finding = CheckBound(trial, at, bound); !finding.fault.empty()) return finding;
    if (bound != trial.model.Walk(at).value()[0].bound) {
      return Broken("a walker that moves to ", Show(trial, at),
                    " has another bound than one that starts there");
    }
  }
  return kHolds;
}

Finding CheckShortcut(const Trial& trial, StateId state) {
  const std::optional<Steps> claim = trial.model.Shortcut(state);
  if (!claim) return kDoesNotApply;
  const std::string says = absl::StrCat("Shortcut at ", Show(trial, state), " is ",
                                        *claim == kNoPath ? "kNoPath" : absl::StrCat(*claim));
  const std::optional<Steps> way = trial.graph.WayToGoal(state);
  if (way && (*claim == kNoPath || *claim > *way)) {
    return Broken(says, ", but a goal is ", Counted(*way, "step"), " away");
  }
  if (*claim == kNoPath || (*claim == 0 && way == 0)) return kHolds;
  if (*claim <= 0) return Broken(says, ", but it is no goal");
  const auto is_nearer = [&](const Model::Move& move) {
    return trial.model.Shortcut(move.to) == *claim - 1;
  };
  if (absl::c_any_of(trial.graph.Moves(state), is_nearer)) return kHolds;
  return Broken(says, ", but after no move is it ", *claim - 1);
}

constexpr std::array kLaws = std::to_array<Law>({
    {"names", "a move's name is one word, unique among those from its state",
     ForEachState<CheckNames>},
    {"moves", "a state always has the same moves, in the same order",
     ForEachState<CheckRepeatable>},
    {"ranks", "ranks are distinct and in range, and Unrank undoes Rank", ForEachState<CheckRank>},
    {"rank-moves", "moves on ranks are the moves on states", ForEachState<CheckRankMoves>},
    {"goals", "the listed goals are the goals", CheckGoalList},
    {"reverse-moves", "reverse moves mirror the moves", CheckMirror},
    {"lower-bound", "the bound is never above the distance", ForEachState<CheckLowerBound>},
    {"bound-to", "the bound to any state is never above its distance",
     ForEachState<CheckBoundBetween>},
    {"walker", "a walker makes the moves, under a true bound", ForEachState<CheckWalker>},
    {"shortcut", "Shortcut agrees with breadth-first search", ForEachState<CheckShortcut>},
    {"strategies", "every strategy finds a shortest path that replays", CheckStrategies},
    {"other-starts", "a search from another state, as for a hint, is right too", CheckOtherStarts},
    {"more-moves", "a player's further moves are no shortcut", CheckMoreMoves},
    {"start-parameter", "the start parameter takes a state's text", CheckStartParameter},
    {"formats", "a format reads what it writes", CheckFormats},
    {"randomize", "the same rolls give the same valid instance", CheckRandomInstances},
});

}  // namespace

std::span<const Law> Laws() { return kLaws; }

}  // namespace puzzled::internal
