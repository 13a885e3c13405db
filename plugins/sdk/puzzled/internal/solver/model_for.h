#pragma once

#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "puzzled/internal/rules/moves.h"
#include "puzzled/internal/rules/name_moves.h"
#include "puzzled/internal/rules/posed.h"
#include "puzzled/internal/search/search.h"
#include "puzzled/internal/solver/model.h"

namespace puzzled::internal {

// P is a Posed puzzle.
template <typename P>
class ModelFor final : public Model {
 public:
  ModelFor(P puzzle, Budget& budget) : puzzle_(std::move(puzzle)), budget_(budget) { Start(); }

  StateId Start() override { return Number(puzzle_.Start()); }
  bool IsGoal(StateId state) override { return internal::IsGoal(puzzle_, states_.state(state)); }
  std::string Text(StateId state) override { return puzzle_.Text(states_.state(state)); }

  Picture Draw(StateId state) override { return DrawState(puzzle_, states_.state(state)); }

  std::vector<Move> Moves(StateId state) override {
    std::vector<Move> moves;
    puzzle_.Moves(states_.state(state), AddTo(moves));
    return moves;
  }

  std::vector<StateId> Successors(StateId state) override {
    std::vector<StateId> successors;
    successors.reserve(kUsualMoves);
    ForEachSuccessor(puzzle_, states_.state(state),
                     [&](const State& next) { Add(successors, next); });
    return successors;
  }

  std::vector<Move> PlayerMoves(StateId state) override {
    std::vector<Move> moves = Moves(state);
    if constexpr (HasMoreMoves<P>) puzzle_.MoreMoves(states_.state(state), AddTo(moves));
    return moves;
  }

  Verdict Solve(StateId from, Budget& budget, Path<StateId>& path) override {
    P moved = puzzle_;
    moved.MoveStart(states_.state(from));
    Path<State> found = {path.max_steps};
    Strategy strategy{};
    const Verdict verdict = Search(moved, budget, found, strategy);
    for (const State& state : found.states) Add(path.states, state);
    return verdict;
  }

  void LoadTables() override { internal::LoadTables(puzzle_, budget_, Patience::kWait); }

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
      previous.reserve(kUsualMoves);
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

  std::optional<Steps> Shortcut([[maybe_unused]] StateId state) override {
    if constexpr (HasShortcut<P>) return puzzle_.Shortcut(states_.state(state));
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

 private:
  using State = StateOf<P>;

  static constexpr size_t kUsualMoves = 16;

  auto AddTo(std::vector<Move>& moves) {
    return [this, &moves](const State& next, const auto&... pieces) {
      Add(moves, next, MoveName(puzzle_, name_, next, pieces...));
    };
  }

  // Out of line: Moves may have many calls, and speed does not matter here as compile time does.
  [[gnu::noinline]] StateId Number(const State& state) {
    if (const std::optional<StateId> known = states_.Find(state)) return *known;
    return states_.Insert(state, 0) ? states_.size() - 1 : 0;
  }
  [[gnu::noinline]] void Add(std::vector<StateId>& states, const State& state) {
    states.push_back(Number(state));
  }
  [[gnu::noinline]] void Add(std::vector<Move>& moves, const State& state, absl::string_view name) {
    moves.push_back({Number(state), std::string(name)});
  }

  P puzzle_;
  Budget& budget_;
  StateMap<State, StateId> states_{budget_};
  TextBuffer name_;
  std::optional<MoverOf<P>> mover_;
};

}  // namespace puzzled::internal
