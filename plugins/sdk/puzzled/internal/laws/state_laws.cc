#include <algorithm>
#include <set>
#include <unordered_map>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "puzzled/internal/laws/laws.h"

namespace puzzled::internal {
namespace {

using Move = NumberedGraph::Move;

std::vector<StateId> Targets(const std::vector<Move>& moves) {
  std::vector<StateId> targets;
  targets.reserve(moves.size());
  for (const Move& move : moves) targets.push_back(move.to);
  return targets;
}

Finding CheckBound(const Trial& trial, StateId state, Steps bound, Neighbourhood::Unit unit) {
  const Length way = trial.nearby.WayToGoal(state, unit);
  if (bound <= way.cost) return {Finding::kHolds};
  const std::string how_far = trial.graph.weighted() && unit == Neighbourhood::kCost
                                  ? absl::StrCat("can be reached at a cost of ", way.cost)
                                  : absl::StrCat("is ", Counted(way.steps, "step"), " away");
  return Broken("the bound at ", trial.Show(state), " is ",
                bound == kDeadEnd ? "kDeadEnd" : absl::StrCat(bound), ", but a goal ", how_far);
}

Finding CheckBoundToTargets(const Trial& trial, std::span<const StateId> targets) {
  const std::vector<StateId>& states = trial.nearby.states();
  const std::optional<std::vector<Steps>> bounds =
      trial.graph.abilities().BoundsTo(targets, states);
  if (!bounds) return {};
  const Neighbourhood::Distances ways = trial.nearby.WaysTo(targets, Neighbourhood::kSteps);
  for (size_t at = 0; at < states.size(); ++at) {
    const auto way = ways.find(states[at]);
    if (way == ways.end() || (*bounds)[at] <= way->second.steps) continue;
    const std::string end = targets.size() == 1
                                ? trial.Show(targets[0])
                                : absl::StrCat("the nearest of ", Counted(targets.size(), "state"));
    return Broken("the bound from ", trial.Show(states[at]), " to ", end, " is ", (*bounds)[at],
                  ", but it is ", Counted(way->second.steps, "step"), " away");
  }
  return {Finding::kHolds};
}

// Asks the rules once for each state's neighbours.
class NeighbourCache {
 public:
  explicit NeighbourCache(std::function<std::vector<StateId>(StateId)> ask)
      : ask_(std::move(ask)) {}

  // In order of their numbers.
  const std::vector<StateId>& Of(StateId state) {
    const auto [entry, added] = known_.try_emplace(state);
    if (added) {
      entry->second = ask_(state);
      absl::c_sort(entry->second);
    }
    return entry->second;
  }

 private:
  std::function<std::vector<StateId>(StateId)> ask_;
  std::unordered_map<StateId, std::vector<StateId>> known_;
};

}  // namespace

Finding CheckNames(const Trial& trial, StateId state) {
  if (const std::string text = trial.graph.Text(state); Printable(text) != text) {
    return Broken("the text ", Quoted(text), " is not one line of UTF-8");
  }
  std::set<std::string> names;
  for (const auto& [to, name, cost] : trial.graph.PlayerMoves(state)) {
    if (name.empty() || absl::StrContains(name, ' ') || Printable(name) != name) {
      return Broken("a move from ", trial.Show(state), " is called ", Quoted(name),
                    ", which is not one word");
    }
    if (!names.insert(name).second) {
      return Broken("two moves from ", trial.Show(state), " are called ", Quoted(name));
    }
  }
  return {Finding::kHolds};
}

Finding CheckRepeatable(const Trial& trial, StateId state) {
  const auto same = [](const Move& a, const Move& b) {
    return a.to == b.to && a.name == b.name && a.cost == b.cost;
  };
  // Twice, since rules that take turns could agree with any one earlier call.
  for (int call = 0; call < 2; ++call) {
    if (absl::c_equal(trial.nearby.Moves(state), trial.graph.Moves(state), same)) continue;
    return Broken("the moves from ", trial.Show(state), " differ from one call to the next");
  }
  return {Finding::kHolds};
}

// The engine keeps only the first of some equal states, and plays on from that one.
Finding CheckEquality(const Trial& trial) {
  constexpr size_t kMaxStates = 200;
  constexpr char kAdvice[] =
      "; to merge states that play alike, make == exact, and add Canonical and the tag Symmetric";
  for (const StateId state : trial.nearby.Sample(kMaxStates)) {
    const auto all_twins = trial.graph.abilities().TwinsAfter(state);
    if (!all_twins) return {};
    for (const AbilityProbe::Twins& twins : *all_twins) {
      if (twins.text != twins.first_text) {
        return Broken(Quoted(twins.first_text), " and ", Quoted(twins.text),
                      " are equal by ==", kAdvice);
      }
      if (!twins.have_same_moves) {
        return Broken("two states ", Quoted(twins.text), " are equal by ==, but have other moves",
                      kAdvice);
      }
    }
  }
  return {Finding::kHolds};
}

// A negative cost has been refused before it comes to this.
Finding CheckCosts(const Trial& trial, StateId state) {
  if (!trial.solver.Has("costs")) return {};
  for (const Move& move : trial.graph.PlayerMoves(state)) {
    if (const Steps min_cost = trial.graph.facts().min_cost; move.cost < min_cost) {
      return Broken("min_cost is ", min_cost, ", but the move ", move.name, " from ",
                    trial.Show(state), " costs ", move.cost);
    }
    if (move.cost == 1 || trial.graph.weighted()) continue;
    return Broken("UnitCosts is true, but the move ", move.name, " from ", trial.Show(state),
                  " costs ", move.cost);
  }
  return {Finding::kHolds};
}

Finding CheckPermutes(const Trial& trial, StateId state) {
  const std::optional<std::string> fault = trial.graph.abilities().DerivationFault(state);
  if (!fault) return {};
  return fault->empty() ? Finding{Finding::kHolds} : Broken(*fault);
}

Finding CheckRank(const Trial& trial, StateId state) {
  const std::optional<AbilityProbe::Ranking> ranking = trial.graph.abilities().Rank(state);
  if (!ranking) return {};
  if (ranking->unranked == state) return {Finding::kHolds};
  const std::string has_rank = absl::StrCat(trial.Show(state), " has rank ", ranking->rank);
  if (!ranking->unranked) return Broken(has_rank, ", but StateCount is ", ranking->count);
  const bool collides =
      trial.graph.abilities().Rank(*ranking->unranked).value().rank == ranking->rank;
  return Broken(has_rank, collides ? ", and so has " : ", for which Unrank gives ",
                trial.Show(*ranking->unranked));
}

Finding CheckRankMoves(const Trial& trial, StateId state) {
  const std::optional<AbilityProbe::Ranking> ranking = trial.graph.abilities().Rank(state);
  const auto ranks = ranking ? trial.graph.abilities().RankMoves(ranking->rank) : std::nullopt;
  if (!ranks) return {};
  std::set<uint64_t> given(ranks->begin(), ranks->end());
  given.insert(ranking->rank);
  std::set<uint64_t> expected = {ranking->rank};
  for (const Move& move : trial.nearby.Moves(state)) {
    expected.insert(trial.graph.abilities().Rank(move.to).value().rank);
  }
  if (given == expected) return {Finding::kHolds};
  return Broken("RankMoves and Moves differ from ", trial.Show(state));
}

Finding CheckGoalList(const Trial& trial) {
  const std::optional<std::vector<StateId>> goals = trial.graph.Goals();
  if (!goals) return {};
  for (const StateId goal : *goals) {
    if (!trial.graph.IsGoal(goal)) {
      return Broken(trial.Show(goal), " is listed, but IsGoal is false");
    }
  }
  for (const StateId state : trial.nearby.states()) {
    if (trial.graph.IsGoal(state) && !absl::c_linear_search(*goals, state)) {
      return Broken(trial.Show(state), " is a goal, but is not listed");
    }
  }
  return {Finding::kHolds};
}

Finding CheckReverseMoves(const Trial& trial) {
  if (!trial.graph.Predecessors(NumberedGraph::kStart)) return {};
  NeighbourCache successors([&](StateId state) { return trial.graph.Successors(state); });
  NeighbourCache predecessors([&](StateId state) { return *trial.graph.Predecessors(state); });
  for (const StateId state : trial.nearby.states()) {
    for (const Move& move : trial.nearby.Moves(state)) {
      if (absl::c_binary_search(predecessors.Of(move.to), state)) continue;
      return Broken("the move ", move.name, " from ", trial.Show(state), " to ",
                    trial.Show(move.to), " has no reverse");
    }
    for (const StateId previous : predecessors.Of(state)) {
      if (absl::c_binary_search(successors.Of(previous), state)) continue;
      return Broken("a reverse move leads from ", trial.Show(state), " to ", trial.Show(previous),
                    ", but no move leads back");
    }
  }
  return {Finding::kHolds};
}

Finding CheckLowerBound(const Trial& trial, StateId state) {
  const std::optional<Steps> bound = trial.graph.abilities().LowerBound(state);
  return bound ? CheckBound(trial, state, *bound, Neighbourhood::kCost) : Finding();
}

Finding CheckBoundTo(const Trial& trial) {
  const std::vector<StateId> targets = trial.nearby.Sample(16);
  Finding all;
  for (const StateId& target : targets) {
    if (!all.Add(CheckBoundToTargets(trial, {&target, 1}))) return all;
  }
  all.Add(CheckBoundToTargets(trial, targets));
  return all;
}

Finding CheckWalker(const Trial& trial, StateId state) {
  const std::optional<std::vector<AbilityProbe::Visit>> visits =
      trial.graph.abilities().Walk(state);
  if (!visits) return {};
  std::vector<StateId> expected = Targets(trial.nearby.Moves(state));
  expected.insert(expected.begin(), state);
  const auto stands_at = [](AbilityProbe::Visit visit, StateId at) { return visit.state == at; };
  if (!absl::c_equal(*visits, expected, stands_at)) {
    return Broken("a walker's branches from ", trial.Show(state),
                  " are not its moves, in their order");
  }
  Finding all;
  for (const auto& [at, bound] : *visits) {
    if (!all.Add(CheckBound(trial, at, bound, Neighbourhood::kSteps))) break;
    if (bound != trial.graph.abilities().Walk(at).value()[0].bound) {
      return Broken("a walker that moves to ", trial.Show(at),
                    " has another bound than one that starts there");
    }
  }
  return all;
}

Finding CheckShortcut(const Trial& trial, StateId state) {
  const std::optional<Steps> claim = trial.graph.abilities().Shortcut(state);
  if (!claim) return {};
  const auto broken = [&](const auto&... why) {
    return Broken("Shortcut at ", trial.Show(state), " is ",
                  *claim == kNoPath ? "kNoPath" : absl::StrCat(*claim), ", but ", why...);
  };
  const Length way = trial.nearby.WayToGoal(state, Neighbourhood::kSteps);
  if (way != kNoWay && (*claim == kNoPath || *claim > way.steps)) {
    return broken("a goal is ", Counted(way.steps, "step"), " away");
  }
  if (*claim == kNoPath || (*claim == 0 && way.steps == 0)) return {Finding::kHolds};
  if (*claim <= 0) return broken("it is no goal");
  const auto is_nearer = [&](const Move& move) {
    return trial.graph.abilities().Shortcut(move.to) == *claim - 1;
  };
  if (absl::c_any_of(trial.nearby.Moves(state), is_nearer)) return {Finding::kHolds};
  return broken("after no move is it ", *claim - 1);
}

}  // namespace puzzled::internal
