#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "puzzled/internal/solver/explore.h"
#include "puzzled/internal/solver/search_problem_for.h"
#include "puzzled/internal/solver/searcher.h"
#include "puzzled/internal/solver/state_numbers.h"

namespace puzzled::internal {

// It refers to all that it is given.
template <typename P>
class SearcherFor final : public Searcher {
 public:
  SearcherFor(P& puzzle, const StateNumbers<P>& states, Budget& budget)
      : puzzle_(puzzle), states_(states), budget_(budget) {}

  SearchResult LookUp(StateId from, Budget& budget) override {
    return StartingAt(from, [&](const P& puzzle, bool /*has_tables*/) {
      return internal::LookUp(PuzzleGraph(puzzle, states_[from]), {}, budget);
    });
  }

  SearchResult Solve(StateId from, const SearchOptions& options, Budget& budget) override {
    return StartingAt(from, [&](P& puzzle, bool& has_tables) {
      SearchProblemFor<P> problem(puzzle, states_[from], has_tables);
      SearchResult result = Search(problem, options, budget);
      has_tables = problem.has_tables();
      return result;
    });
  }

  void Play(StateId from, const Path& path, VisitStep visit) override {
    TextBuffer name;
    VisitPath(GraphFrom(from), path, name, visit);
  }

  Census Explore(StateId from, const std::function<void(uint64_t)>& on_layer,
                 Budget& budget) override {
    return internal::Explore(GraphFrom(from), nullptr, on_layer, budget).value();
  }

  void MapEveryMove(StateId from, MoveDistances& after, Budget& budget) override {
    MeasureByMapping(GraphFrom(from), after, budget, Mapping::kUntilAllAreSettled);
  }

  void LoadTables(LoadMode mode) override {
    if (!has_tables_) has_tables_ = LoadAllTables(puzzle_, budget_, mode).complete();
  }

  std::function<bool(StateId, Length)> MakeLengthTest() override {
    const Heuristic<P> heuristic(states_.graph(), Heuristic<P>::kAll, budget_);
    return [this, heuristic](StateId state, Length rest) {
      return heuristic.MayTake(states_[state], rest);
    };
  }

  std::unique_ptr<GoalBall> MakeGoalBall() override {
    if constexpr (SearchableBackwards<P>) {
      if (states_.graph().searchable_backwards()) {
        return std::make_unique<Ball<BackwardWave<P>>>(states_, budget_);
      }
    }
    return nullptr;
  }

  std::unique_ptr<StateSpace> MakeStateSpace() override {
    const PuzzleGraph<P>& graph = states_.graph();
    const StateSpace::Options options = {.merges = graph.facts().counts_classes, .has_texts = true};
    return internal::MakeStateSpace(graph, options, budget_);
  }

  std::unique_ptr<PackedGraph> PackForBlindSearch() override {
    if constexpr (Packable<StateOf<P>> && !HasMoreMoves<P>) {
      const PuzzleGraph<P>& graph = states_.graph();
      const Profile profile = ProfileOf(graph);
      const bool can_prune =
          profile.searchable_backwards || profile.MayGuide() || profile.has_step_bound;
      if (!profile.weighted && !can_prune) {
        return std::make_unique<PackedGraphOf<P>>(graph, graph.symmetric());
      }
    }
    return nullptr;
  }

 private:
  template <typename Wave>
  class Ball final : public GoalBall {
   public:
    Ball(const StateNumbers<P>& states, Budget& budget)
        : states_(states), wave_(states.graph(), budget) {}

    Steps radius() const override { return wave_.depth(); }
    size_t rim_size() const override { return wave_.layer_size(); }
    void Widen() override { wave_.Advance(); }
    std::optional<Steps> Distance(StateId state) const override {
      return wave_.Distance(states_[state]);
    }

   private:
    const StateNumbers<P>& states_;
    Wave wave_;
  };

  PuzzleGraph<P> GraphFrom(StateId from) const { return PuzzleGraph<P>(puzzle_, states_[from]); }

  // Calls `search(puzzle, has_tables)`. The puzzle is copied only if it has to be told its start.
  SearchResult StartingAt([[maybe_unused]] StateId from, auto search) {
    if constexpr (HasSetStart<P>) {
      P moved = puzzle_;
      bool has_tables = has_tables_;
      moved.SetStart(states_[from]);
      return search(moved, has_tables);
    } else {
      return search(puzzle_, has_tables_);
    }
  }

  P& puzzle_;
  const StateNumbers<P>& states_;
  Budget& budget_;
  bool has_tables_ = false;
};

}  // namespace puzzled::internal
