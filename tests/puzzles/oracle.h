// What the engine is held to: a breadth-first search that shares no code with it.

#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "puzzled/plugin.h"

namespace puzzled::testing {

using internal::Budget;
using internal::Strategy;
using internal::Verdict;

// Every state that `next` reaches from `start`, with the first shortest path to it.
template <typename State>
class NaiveSearch {
 public:
  // `next(state)` returns the states one move on, in move order.
  NaiveSearch(const State& start, auto next) : order_({start}) {
    arrivals_.emplace(start, Arrival{start, 0});
    for (size_t i = 0; i < order_.size(); ++i) {
      const State from = order_[i];
      for (const State& to : next(from)) {
        if (arrivals_.emplace(to, Arrival{from, Distance(from) + 1}).second) order_.push_back(to);
      }
    }
  }

  // In the order found.
  const std::vector<State>& states() const { return order_; }

  Steps Distance(const State& state) const {
    const auto found = arrivals_.find(state);
    return found == arrivals_.end() ? kNoPath : found->second.steps;
  }

  std::vector<uint64_t> Layers() const {
    std::vector<uint64_t> layers(Distance(order_.back()) + 1);
    for (const State& state : order_) ++layers[Distance(state)];
    return layers;
  }

  // Empty if there is none.
  std::vector<State> PathTo(State state) const {
    std::vector<State> path(Distance(state) + 1);
    for (auto step = path.rbegin(); step != path.rend(); ++step) {
      *step = std::exchange(state, arrivals_.at(state).parent);
    }
    return path;
  }

 private:
  struct Arrival {
    State parent;
    Steps steps;
  };

  std::vector<State> order_;
  std::map<State, Arrival> arrivals_;
};

template <typename P>
P Prepared(P puzzle) {
  EXPECT_EQ(internal::Validate(puzzle), absl::OkStatus());
  return puzzle;
}

template <typename P>
absl::StatusOr<P> Parse(const std::string& line) {
  const auto arguments = internal::ParseArguments(line, internal::ParametersOf<P>());
  if (!arguments.ok()) return arguments.status();
  return internal::MakePuzzle<P>(*arguments);
}

// The message for arguments that are refused.
template <typename P>
std::string Refusal(const std::string& line) {
  return std::string(Parse<P>(line).status().message());
}

template <typename P>
struct Found {
  bool applicable = true;
  Steps steps = kNoPath;
  std::vector<internal::StateOf<P>> states = {};
  std::vector<std::string> moves = {};
  uint64_t expanded = 0;
};

// Solves by one strategy or by the engine's choice, and checks a path of up to 100,000 steps move
// by move.
template <typename P>
Found<P> Solve(const P& puzzle, std::optional<Strategy> strategy = std::nullopt,
               uint32_t threads = 1) {
  constexpr Steps kLongestPath = 100'000;
  Budget budget({.memory = uint64_t{2} << 30, .threads = threads});
  internal::Path<internal::StateOf<P>> path = {kLongestPath};
  Strategy chosen{};
  const Verdict verdict =
      strategy ? SearchWith(*strategy, puzzle, budget, path) : Search(puzzle, budget, path, chosen);
  EXPECT_NE(verdict.outcome, Verdict::kGaveUp);
  Found<P> found = {.applicable = verdict.outcome != Verdict::kInapplicable,
                    .expanded = budget.expanded()};
  if (verdict.outcome != Verdict::kSolved) return found;
  found.steps = verdict.steps;
  if (found.steps > kLongestPath) return found;
  found.states = path.states;
  EXPECT_EQ(found.states.size(), found.steps + 1);
  EXPECT_TRUE(found.states.at(0) == puzzle.Start());
  internal::TextBuffer name;
  const auto collect = [&](absl::string_view move, const auto& /*state*/) {
    if (!move.empty()) found.moves.emplace_back(move);
    return true;
  };
  EXPECT_EQ(internal::NameMoves(puzzle, found.states, name, collect), absl::OkStatus());
  return found;
}

// The number of states at each distance.
template <typename P>
std::vector<uint64_t> Layers(const P& puzzle, std::optional<Strategy> strategy = std::nullopt,
                             uint32_t threads = 1) {
  Budget budget({.threads = threads});
  std::vector<uint64_t> layers;
  EXPECT_TRUE(internal::Explore(puzzle, strategy, budget, [&](uint64_t states) {
                layers.push_back(states);
              }).ok());
  return layers;
}

// Every strategy that applies, and the engine's choice, must find a path as long as `first`; and
// those that keep to move order must find that very path. An empty one means unsolvable.
template <typename P>
::testing::AssertionResult AllStrategiesFind(const P& puzzle,
                                             const std::vector<internal::StateOf<P>>& first) {
  const auto steps = static_cast<Steps>(first.size()) - 1;
  if (const Steps chosen = Solve(puzzle).steps; chosen != steps) {
    return ::testing::AssertionFailure() << "the engine found " << chosen << ", not " << steps;
  }
  for (const Strategy strategy : internal::StrategiesOf<P>()) {
    const Found<P> found = Solve(puzzle, strategy);
    if (!found.applicable) continue;
    if (found.steps != steps || (KeepsMoveOrder(strategy) && found.states != first)) {
      return ::testing::AssertionFailure() << Name(strategy) << " found another path, of "
                                           << found.steps << " steps, not " << steps;
    }
  }
  return ::testing::AssertionSuccess();
}

}  // namespace puzzled::testing
