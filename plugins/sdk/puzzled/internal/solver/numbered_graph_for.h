#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzled/internal/rules/play_path.h"
#include "puzzled/internal/search/search.h"
#include "puzzled/internal/solver/numbered_graph.h"

namespace puzzled::internal {

template <typename P>
Picture DrawState(const P& puzzle, const StateOf<P>& state) {
  if constexpr (HasDraw<P>) {
    return puzzle.Draw(state);
  } else {
    return {.cells = {{.label = puzzle.Text(state), .kind = Cell::kText}}};
  }
}

// It refers to the puzzle and the budget, which must outlive it.
template <typename P>
class NumberedGraphFor final : public NumberedGraph {
 public:
  NumberedGraphFor(P& puzzle, Budget& budget) : puzzle_(puzzle), graph_(puzzle), budget_(budget) {
    Number(graph_.start());
  }

  bool IsGoal(StateId state) override { return graph_.IsGoal(At(state)); }
  std::string Text(StateId state) override { return graph_.Text(At(state)); }
  Picture Draw(StateId state) override { return DrawState(puzzle_, At(state)); }

  std::vector<Move> Moves(StateId state) override {
    std::vector<Move> moves;
    puzzle_.Moves(At(state), AddTo(moves));
    return moves;
  }

  std::vector<StateId> Successors(StateId state) override {
    std::vector<StateId> successors;
    successors.reserve(kUsualMoves);
    graph_.ForEachEdge(At(state), [&](Edge<State> edge) { Add(successors, edge.to); });
    return successors;
  }

  std::vector<Move> PlayerMoves(StateId state) override {
    std::vector<Move> moves = Moves(state);
    if constexpr (HasMoreMoves<P>) puzzle_.MoreMoves(At(state), AddTo(moves));
    return moves;
  }

  SearchResult LookUp(StateId from, Budget& budget) override {
    return StartingAt(from, [&](const P& puzzle, bool /*has_tables*/) {
      return internal::LookUp(PuzzleGraph(puzzle, At(from)), {}, budget);
    });
  }

  SearchResult Solve(StateId from, const SearchOptions& options, Budget& budget) override {
    return StartingAt(from, [&](P& puzzle, bool& has_tables) {
      SearchProblemFor<P> problem(puzzle, At(from), has_tables);
      SearchResult result = Search(problem, options, budget);
      has_tables = problem.has_tables();
      return result;
    });
  }

  void LoadTables(LoadMode mode) override {
    if (!has_tables_) has_tables_ = LoadAllTables(puzzle_, budget_, mode);
  }

  std::optional<std::vector<StateId>> Goals() override {
    if constexpr (SearchableBackwards<P>) {
      std::vector<StateId> goals;
      graph_.ForEachGoal([&](const State& goal) { Add(goals, goal); });
      return goals;
    }
    return std::nullopt;
  }

  std::optional<std::vector<StateId>> Predecessors([[maybe_unused]] StateId state) override {
    if constexpr (HasReverseMoves<P>) {
      std::vector<StateId> previous;
      previous.reserve(kUsualMoves);
      graph_.ForEachPredecessor(At(state), [&](const State& from) { Add(previous, from); });
      return previous;
    } else if constexpr (Reversible<P>) {
      return Successors(state);
    }
    return std::nullopt;
  }

  std::optional<Ranking> Rank([[maybe_unused]] StateId state) override {
    if constexpr (HasRanks<P>) {
      const uint64_t count = graph_.CountRanks();
      if (count == kTooManyStates) return std::nullopt;
      Ranking ranking = {static_cast<uint64_t>(puzzle_.Rank(At(state))), count, std::nullopt};
      if (ranking.rank < count) ranking.unranked = Number(puzzle_.Unrank(ranking.rank));
      return ranking;
    }
    return std::nullopt;
  }

  std::optional<std::vector<uint64_t>> RankMoves([[maybe_unused]] uint64_t rank) override {
    if constexpr (HasRankMoves<P>) {
      std::vector<uint64_t> ranks;
      if (!mover_) mover_.emplace(graph_.RankMoves());
      (*mover_)(rank, [&](uint64_t next) { ranks.push_back(next); });
      return ranks;
    }
    return std::nullopt;
  }

  std::optional<Steps> LowerBound([[maybe_unused]] StateId state) override {
    if constexpr (HasLowerBound<P>) return graph_.LowerBound(At(state));
    return std::nullopt;
  }

  std::optional<Steps> Shortcut(StateId state) override { return graph_.KnownDistance(At(state)); }

  std::optional<std::string> PermutesFault([[maybe_unused]] StateId state) override {
    if constexpr (HasPermutes<P>) {
      const PuzzleGraph<P> from_there(puzzle_, At(state));
      return FindPermutesFault(typename P::PuzzledLabelRules(from_there));
    }
    return std::nullopt;
  }

  std::optional<std::vector<Steps>> BoundsTo(
      [[maybe_unused]] std::span<const StateId> targets,
      [[maybe_unused]] std::span<const StateId> states) override {
    if constexpr (HasBoundTo<P>) {
      std::vector<State> ends;
      for (const StateId target : targets) ends.push_back(At(target));
      const auto bound = graph_.BoundTo(ends);
      std::vector<Steps> bounds;
      for (const StateId state : states) bounds.push_back(bound(At(state)));
      return bounds;
    }
    return std::nullopt;
  }

  std::optional<std::vector<Visit>> Walk([[maybe_unused]] StateId state) override {
    if constexpr (HasWalker<P>) {
      auto walker = graph_.WalkFrom(At(state));
      std::vector<Visit> visits;
      const auto record = [&] {
        visits.push_back({Number(walker.state()), walker.bound()});
        return true;
      };
      record();
      walker.Branch(kNothingCut, record);
      return visits;
    }
    return std::nullopt;
  }

 private:
  using State = StateOf<P>;

  static constexpr size_t kUsualMoves = 16;

  const State& At(StateId state) const { return states_.state(state); }

  // Calls `search(puzzle, has_tables)`. The puzzle is copied only if it has to be told its start.
  SearchResult StartingAt([[maybe_unused]] StateId from, auto search) {
    if constexpr (HasSetStart<P>) {
      P moved = puzzle_;
      bool has_tables = has_tables_;
      moved.SetStart(At(from));
      return search(moved, has_tables);
    } else {
      return search(puzzle_, has_tables_);
    }
  }

  auto AddTo(std::vector<Move>& moves) {
    return [this, &moves](const State& next, const auto&... pieces) {
      Add(moves, next, MoveName(puzzle_, name_, next, pieces...));
    };
  }

  // Out of line: Moves may have many calls, and speed does not matter here as compile time does.
  [[gnu::noinline]] StateId Number(const State& state) {
    if (const std::optional<StateId> known = states_.Find(state)) return *known;
    return states_.Insert(state, 0) ? states_.size() - 1 : kStart;
  }
  [[gnu::noinline]] void Add(std::vector<StateId>& states, const State& state) {
    states.push_back(Number(state));
  }
  [[gnu::noinline]] void Add(std::vector<Move>& moves, const State& state, absl::string_view name) {
    moves.push_back({Number(state), std::string(name)});
  }

  P& puzzle_;
  const PuzzleGraph<P> graph_;
  Budget& budget_;
  bool has_tables_ = false;
  StateMap<State, StateId> states_{budget_};
  TextBuffer name_;
  std::optional<decltype(graph_.RankMoves())> mover_;
};

}  // namespace puzzled::internal
