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
using internal::SearchResult;

// Every state that `next` reaches from `start`, with the first shortest path to it.
template <typename State>
class NaiveSearch {
 public:
  // `next(state)` returns the states one move on, in move order.
  NaiveSearch(const State& start, const auto& next) : order_({start}) {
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
    for (size_t step = path.size(); step > 0; --step) {
      path[step - 1] = std::exchange(state, arrivals_.at(state).parent);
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
  P puzzle{};
  internal::FieldsOf fields(puzzle);
  const auto arguments = internal::ParseArguments(line, fields.parameters());
  absl::Status status = arguments.ok() ? fields.Set(*arguments) : arguments.status();
  if (status.ok()) status = internal::Validate(puzzle);
  if (!status.ok()) return status;
  return puzzle;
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
  Steps cost = 0;  // Of those moves.
};

// Null for the empty name, which leaves the choice to the engine.
template <typename P>
const internal::Algorithm* AlgorithmNamed(absl::string_view strategy) {
  const internal::Algorithm* found = FindAlgorithm(internal::AlgorithmsOf<P>(), strategy);
  EXPECT_EQ(found == nullptr, strategy.empty()) << strategy;
  return found;
}

template <typename P>
SearchResult Search(P puzzle, absl::string_view strategy, Budget& budget,
                    Steps max_path_steps = internal::kPathOfAnyLength) {
  internal::SearchProblemFor<P> problem(puzzle, puzzle.Start());
  return internal::Search(problem, {AlgorithmNamed<P>(strategy), max_path_steps}, budget);
}

// Solves by one strategy or by the engine's choice, and checks a path of up to 100,000 steps move
// by move.
template <typename P>
Found<P> Solve(const P& puzzle, absl::string_view strategy = "", uint32_t threads = 1) {
  constexpr Steps kMaxPathSteps = 100'000;
  Budget budget({.memory = uint64_t{2} << 30, .threads = threads});
  const SearchResult result = Search(puzzle, strategy, budget, kMaxPathSteps);
  EXPECT_NE(result.outcome, SearchResult::kGaveUp);
  Found<P> found = {.applicable = result.outcome != SearchResult::kInapplicable,
                    .steps = result.steps,
                    .expanded = budget.expanded()};
  if (result.outcome != SearchResult::kSolved || found.steps > kMaxPathSteps) return found;
  internal::TextBuffer name;
  PlayPath(internal::PuzzleGraph(puzzle), result.path.value(), name,
           [&](absl::string_view move, Steps cost, const auto& state) {
             found.cost += cost;
             if (!move.empty()) found.moves.emplace_back(move);
             found.states.push_back(state);
             return true;
           });
  EXPECT_EQ(found.states.size(), found.steps + 1);
  EXPECT_EQ(found.cost, result.length().cost);
  return found;
}

// The number of states at each distance.
template <typename P>
std::vector<uint64_t> Layers(const P& puzzle, absl::string_view strategy = "",
                             uint32_t threads = 1) {
  Budget budget({.threads = threads});
  std::vector<uint64_t> layers;
  const auto add = [&](uint64_t states) { layers.push_back(states); };
  EXPECT_TRUE(Explore(internal::PuzzleGraph(puzzle), AlgorithmNamed<P>(strategy), add, budget));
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
  for (const internal::Algorithm* algorithm : internal::AlgorithmsOf<P>()) {
    const Found<P> found = Solve(puzzle, algorithm->name);
    if (!found.applicable) continue;
    const bool leaps = internal::HasLeaps<P> && algorithm == &internal::DepthFirst::kAlgorithm;
    if (found.steps != steps || (algorithm->keeps_move_order && !leaps && found.states != first)) {
      return ::testing::AssertionFailure() << algorithm->name << " found another path, of "
                                           << found.steps << " steps, not " << steps;
    }
  }
  return ::testing::AssertionSuccess();
}

}  // namespace puzzled::testing
