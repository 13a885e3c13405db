#include "puzzled/internal/permutes/derived_guidance.h"

#include "puzzled/internal/permutes/model.h"
#include "puzzled/internal/permutes/quick_solution.h"
#include "puzzled/internal/permutes/slides/slide_tree.h"
#include "puzzled/internal/permutes/sphere_search.h"

namespace puzzled::internal {
namespace {

using DerivedBound = std::function<Steps(LabelSpan state)>;

// Nullopt if it cannot be solved.
std::optional<Labels> ColoursOfState(const Model& model, LabelSpan state, LabelSpan goal) {
  const std::optional<MoveSystem::Context> context = model.system().ContextOf(state);
  return context ? model.ColoursOf(state, goal, *context) : std::nullopt;
}

DerivedBound BoundFromRankings(const Derived& derived, std::span<const Ranking> rankings,
                               const Labels& goal) {
  return [derived, rankings, goal](LabelSpan state) {
    const std::optional<Labels> colours = ColoursOfState(*derived.model, state, goal);
    Steps bound = 0;
    for (size_t index = 0; index < rankings.size(); ++index) {
      const auto point = colours ? rankings[index].Locate(*colours) : std::nullopt;
      if (!point) return kDeadEnd;
      bound = std::max<Steps>(bound, derived.tables[index][rankings[index].tables().Rank(*point)]);
    }
    return bound;
  };
}

DerivedBound BoundFromSlides(const Derived& derived, const SlideBoard& board, const Labels& goal) {
  const SlideTree tree(board, derived.slide_groups, derived.tables, /*context=*/0,
                       derived.model->pieces().goal_colours());
  if (derived.model->repeats_labels()) {
    return [derived, &board, tree, goal](LabelSpan state) -> Steps {
      const std::optional<Labels> colours = ColoursOfState(*derived.model, state, goal);
      return colours ? tree.BoundAt(board.TilesOf(*colours)) : kDeadEnd;
    };
  }
  std::array<uint8_t, 256> tile_of_label = {};
  for (size_t place = 0; place < goal.size(); ++place) tile_of_label[goal[place]] = place;
  return [derived, tree, tile_of_label](LabelSpan state) -> Steps {
    SlideBoard::PlaceMap tiles = {};
    uint64_t present = 0;
    for (size_t place = 0; place < state.size(); ++place) {
      tiles[place] = tile_of_label[state[place]];
      present |= uint64_t{1} << tiles[place];
    }
    const bool has_every_tile = present + 1 == uint64_t{1} << state.size();
    return has_every_tile ? tree.BoundAt(tiles) : kDeadEnd;
  };
}

DerivedBound MakeBound(const LabelRules& rules, const Derived& derived, Budget& budget) {
  const Labels goal = rules.Goal().value();
  if (derived.whole != nullptr) return BoundFromRankings(derived, {derived.whole, 1}, goal);
  if (derived.patterns != nullptr) return BoundFromRankings(derived, *derived.patterns, goal);
  const SlideBoard* const board = derived.model->slide_board(budget);
  return board != nullptr ? BoundFromSlides(derived, *board, goal) : nullptr;
}

}  // namespace

Guidance<LabelSpan> MakeGuidance(const LabelRules& rules, const Derived& derived, Budget& budget) {
  const std::optional<Labels> start = rules.Start();
  if (derived.model == nullptr || !start || !derived.model->system().ContextOf(*start)) return {};
  if (!derived.uses_spheres) return {.min_steps = MakeBound(rules, derived, budget)};
  const auto solve = [&rules, model = derived.model, &budget](size_t effort, Steps ceiling) {
    return SolveByGroup(rules, *model, effort, ceiling, budget);
  };
  return {.is_at_distance = MakeSphereTest(rules, derived, budget), .solve_quickly = solve};
}

}  // namespace puzzled::internal
