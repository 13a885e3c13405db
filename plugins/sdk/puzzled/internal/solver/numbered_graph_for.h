#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzled/internal/search/explore.h"
#include "puzzled/internal/search/search.h"
#include "puzzled/internal/solver/numbered_graph.h"

namespace puzzled::internal {

// It refers to the puzzle and the budget, which must outlive it.
template <typename P>
class NumberedGraphFor final : public NumberedGraph {
 public:
  NumberedGraphFor(P& puzzle, Budget& budget) : puzzle_(puzzle), graph_(puzzle), budget_(budget) {
    Number(graph_.start());
  }

  bool weighted() const override { return graph_.weighted(); }
  bool reversible() const override { return Reversible<P>; }

  bool IsGoal(StateId state) override { return graph_.IsGoal(At(state)); }
  std::string Text(StateId state) override { return graph_.Text(At(state)); }
  Picture Draw(StateId state) override { return PathStateFor<P>(puzzle_, At(state)).Draw(); }

  std::vector<Move> Moves(StateId state) override {
    std::vector<Move> moves;
    puzzle_.Moves(At(state), AddTo(moves, state));
    return moves;
  }

  std::vector<StateId> Successors(StateId state) override {
    std::vector<Arc> arcs;
    arcs.reserve(kUsualMoves);
    ListArcs(state, arcs);
    std::vector<StateId> successors(arcs.size());
    std::ranges::transform(arcs, successors.begin(), &Arc::to);
    return successors;
  }

  std::vector<Move> PlayerMoves(StateId state) override {
    std::vector<Move> moves = Moves(state);
    if constexpr (HasMoreMoves<P>) puzzle_.MoreMoves(At(state), AddTo(moves, state));
    return moves;
  }

  void ListArcs(StateId state, std::vector<Arc>& arcs) override {
    graph_.ForEachEdge(At(state), [&](Edge<State> edge) { Add(arcs, edge); });
  }

  void ListPlayerArcs(StateId state, std::vector<Arc>& arcs) override {
    if constexpr (HasMoreMoves<P>) {
      graph_.ForEachPlayerEdge(At(state), [&](Edge<State> edge) { Add(arcs, edge); });
    } else {
      ListArcs(state, arcs);
    }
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

  void Play(StateId from, const Path& path, VisitStep visit) override {
    VisitPath(PuzzleGraph(puzzle_, At(from)), path, name_, visit);
  }

  Census Explore(StateId from, const std::function<void(uint64_t)>& on_layer,
                 Budget& budget) override {
    return internal::Explore(PuzzleGraph(puzzle_, At(from)), nullptr, on_layer, budget).value();
  }

  void MapEveryMove(StateId from, MoveDistances& after, Budget& budget) override {
    MeasureByMapping(PuzzleGraph(puzzle_, At(from)), after, budget, Mapping::kUntilAllAreSettled);
  }

  void LoadTables(LoadMode mode) override {
    if (!has_tables_) has_tables_ = LoadAllTables(puzzle_, budget_, mode);
  }

  std::function<bool(StateId, Steps)> MakeCostTest() override {
    if constexpr (HasPermutes<P>) {
      const typename P::PuzzledLabelRules rules(graph_);
      if (UsesSpheres(graph_)) {
        const DistanceTest test = MakeSphereTest(rules, puzzle_.puzzled_derived, budget_);
        return [this, rules, test](StateId state, Steps cost) {
          std::array<uint8_t, kMostPlaces> labels;
          return !rules.Write(At(state), labels.data()) ||
                 test({labels.data(), At(state).size()}, cost);
        };
      }
    }
    return [this, estimator = Estimator<P>(graph_, budget_)](StateId state, Steps cost) {
      return estimator(At(state)) <= cost;
    };
  }

  std::unique_ptr<GoalBall> MakeGoalBall() override {
    if constexpr (SearchableBackwards<P>) return std::make_unique<Ball<BackwardWave<P>>>(*this);
    return nullptr;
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

  template <typename Wave>
  class Ball final : public GoalBall {
   public:
    explicit Ball(const NumberedGraphFor& owner)
        : owner_(owner), wave_(owner.graph_, owner.budget_) {}

    Steps radius() const override { return wave_.depth(); }
    size_t rim_size() const override { return wave_.layer_size(); }
    void Widen() override { wave_.Advance(); }
    std::optional<Steps> Distance(StateId state) const override {
      return wave_.Distance(owner_.At(state));
    }

   private:
    const NumberedGraphFor& owner_;
    Wave wave_;
  };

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

  auto AddTo(std::vector<Move>& moves, StateId from) {
    return [this, &moves, from](const State& next, const auto&... pieces) {
      Add(moves, next, MoveName(puzzle_, name_, next, pieces...),
          graph_.CostOf(At(from), pieces...));
    };
  }

  // Out of line: Moves may have many calls, and speed does not matter here as compile time does.
  [[gnu::noinline]] StateId Number(const State& state) {
    return states_.Intern(state).value_or(kStart);
  }
  [[gnu::noinline]] void Add(std::vector<StateId>& states, const State& state) {
    states.push_back(Number(state));
  }
  [[gnu::noinline]] void Add(std::vector<Move>& moves, const State& state, absl::string_view name,
                             Steps cost) {
    moves.push_back({Number(state), std::string(name), cost});
  }
  [[gnu::noinline]] void Add(std::vector<Arc>& arcs, Edge<State> edge) {
    arcs.push_back({Number(edge.to), edge.cost});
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
