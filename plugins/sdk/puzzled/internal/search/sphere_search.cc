#include "puzzled/internal/search/sphere_search.h"

#include <utility>
#include <vector>

#include "puzzled/internal/permutes/short_words.h"
#include "puzzled/internal/permutes/sphere_tree.h"
#include "puzzled/internal/search/derived_start.h"
#include "puzzled/internal/search/ida_star.h"

namespace puzzled::internal {
namespace {

// The first solution of that length, from the goal back, if there is no shorter one. Empty if there
// is none, or if the budget stops.
std::vector<TreeNode> SearchRound(const SphereTables& tables, LoadedSpheres& loaded,
                                  const Labels& colours, int length, Budget& budget) {
  constexpr double kWorthThreads = 200'000;  // Sequences.
  const bool is_long = tables.PrepareRound(length, loaded, budget) >= kWorthThreads;
  if (budget.stopped()) return {};
  const SphereTree tree = {tables.spheres(), loaded.filters, colours};
  auto findings = DepthFirstRound(tree, length).Run(is_long ? budget.limits().threads : 1, budget);
  if (budget.stopped()) return {};
  return std::move(findings.solution);
}

}  // namespace

SearchResult SearchSpheres(const LabelRules& rules, Model& model, Steps max_path_steps,
                           Budget& budget) {
  const std::optional<DerivedStart> start = DerivedStart::Of(rules, model);
  if (!start) return {SearchResult::kInapplicable};
  if (!start->colours || start->IsSolvable() == false) return start->Unsolvable();
  const SphereTables* const tables = model.sphere_tables(budget);
  if (tables == nullptr) return {SearchResult::kGaveUp};
  LoadedSpheres loaded;
  for (auto length = static_cast<int>(budget.lower_bound()); !budget.stopped(); ++length) {
    budget.Prove(length);
    const std::vector<TreeNode> backwards =
        SearchRound(*tables, loaded, *start->colours, length, budget);
    if (!backwards.empty()) return start->Solved(backwards, max_path_steps);
  }
  return {SearchResult::kGaveUp};
}

DistanceTest MakeSphereTest(const LabelRules& rules, const Derived& derived, Budget& budget) {
  return [model = derived.model, goal = rules.Goal().value(), loaded = LoadedSpheres(), &budget](
             LabelSpan state, Steps steps) mutable {
    const SphereTables* const tables = model->sphere_tables(budget);
    const std::optional<Labels> colours = model->ColoursOf(state, goal, /*context=*/0);
    if (tables == nullptr || !colours) return false;
    return !SearchRound(*tables, loaded, *colours, static_cast<int>(steps), budget).empty();
  };
}

BeamResult SolvePieceByPiece(const LabelRules& rules, const Model& model, size_t effort,
                             Steps ceiling, Budget& budget) {
  const std::optional<DerivedStart> start = DerivedStart::Of(rules, model);
  if (!start || !start->colours) return {};
  const std::optional<Permutation> member =
      model.group().Connection(*start->colours, model.pieces().goal_colours());
  if (!member) return {};
  std::optional<Path> path = SpellInMoves(model.system(), model.group(), *member, effort, budget);
  if (!path || std::ssize(*path) >= ceiling) return {.was_cut = true};
  model.system().CheckPath(rules, start->labels, *path);
  const Steps steps = std::ssize(*path);
  return {Solution{{steps, steps}, *std::move(path)}, /*was_cut=*/true};
}

}  // namespace puzzled::internal
