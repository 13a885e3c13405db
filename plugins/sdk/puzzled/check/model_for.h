#pragma once

#include <array>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "puzzled/check/model.h"
#include "puzzled/internal/name_moves.h"
#include "puzzled/judge/format.h"
#include "puzzled/rules.h"

namespace puzzled::internal {

template <typename P, typename... Formats>
class ModelFor final : public Model {
 public:
  explicit ModelFor(P puzzle) : puzzle_(std::move(puzzle)) {}

  StateId Start() override { return Number(puzzle_.Start()); }
  bool IsGoal(StateId state) override { return internal::IsGoal(puzzle_, states_.state(state)); }
  std::string Text(StateId state) override { return puzzle_.Text(states_.state(state)); }

  std::vector<Move> Moves(StateId state) override {
    std::vector<Move> moves;
    puzzle_.Moves(states_.state(state), [&](const State& next, const auto&... pieces) {
      Add(moves, next, MoveName(puzzle_, name_, next, pieces...));
    });
    return moves;
  }

  std::optional<std::vector<StateId>> Goals() override {
    if constexpr (SearchableBackwards<P>) {
      std::vector<StateId> goals;
      ForEachGoal(puzzle_, [&](const State& goal) { Add(goals, goal); });
      return goals;
    }
    return std::nullopt;
  }

  std::optional<std::vector<StateId>> Predecessors([[maybe_unused]] StateId state) override {
    if constexpr (HasPredecessors<P>) {
      std::vector<StateId> previous;
      ForEachPredecessor(puzzle_, states_.state(state),
                         [&](const State& from) { Add(previous, from); });
      return previous;
    }
    return std::nullopt;
  }

  std::optional<Ranking> Rank([[maybe_unused]] StateId state) override {
    if constexpr (HasRanks<P>) {
      const auto count = static_cast<uint64_t>(puzzle_.StateCount());
      if (count == kTooManyStates) return std::nullopt;
      const auto rank = static_cast<uint64_t>(puzzle_.Rank(states_.state(state)));
      return Ranking{rank, count,
                     rank < count ? std::optional(Number(puzzle_.Unrank(rank))) : std::nullopt};
    }
    return std::nullopt;
  }

  std::optional<std::vector<uint64_t>> RankMoves([[maybe_unused]] uint64_t rank) override {
    if constexpr (HasRankMoves<P>) {
      std::vector<uint64_t> ranks;
      if (!mover_) mover_.emplace(puzzle_.RankMoves());
      (*mover_)(rank, [&](uint64_t next) { ranks.push_back(next); });
      return ranks;
    }
    return std::nullopt;
  }

  std::optional<Steps> LowerBound([[maybe_unused]] StateId state) override {
    if constexpr (HasLowerBound<P>) return puzzle_.LowerBound(states_.state(state));
    return std::nullopt;
  }

  std::optional<Steps> BoundBetween([[maybe_unused]] StateId from,
                                    [[maybe_unused]] StateId to) override {
    if constexpr (HasBoundTo<P>) return puzzle_.BoundTo({states_.state(to)})(states_.state(from));
    return std::nullopt;
  }

  std::optional<Steps> Distance([[maybe_unused]] StateId state) override {
    if constexpr (HasShortcut<P>) return puzzle_.Distance(states_.state(state));
    return std::nullopt;
  }

  std::optional<std::vector<Visit>> Walk([[maybe_unused]] StateId state) override {
    if constexpr (HasWalker<P>) {
      auto walker = puzzle_.WalkFrom(states_.state(state));
      std::vector<Visit> visits = {{Number(walker.state()), walker.bound()}};
      walker.Branch(std::numeric_limits<int>::max(), [&] {
        visits.push_back({Number(walker.state()), walker.bound()});
        return true;
      });
      return visits;
    }
    return std::nullopt;
  }

  std::string WriteCase(size_t format) override {
    constexpr std::array<std::string (*)(P), sizeof...(Formats)> kWriters = {
        &CaseText<Formats, P>...};
    return kWriters.at(format)(puzzle_);
  }

 private:
  using State = StateOf<P>;

  // Out of line: Moves may have many calls, and speed does not matter here as compile time does.
  [[gnu::noinline]] StateId Number(const State& state) {
    states_.Insert(state, 0);
    return states_.Find(state).value();
  }
  [[gnu::noinline]] void Add(std::vector<StateId>& states, const State& state) {
    states.push_back(Number(state));
  }
  [[gnu::noinline]] void Add(std::vector<Move>& moves, const State& state, absl::string_view name) {
    moves.push_back({Number(state), std::string(name)});
  }

  const P puzzle_;
  Budget budget_;
  StateMap<State, StateId> states_{budget_};
  Output name_;
  std::optional<MoverOf<P>> mover_;
};

}  // namespace puzzled::internal
