#include "puzzled/internal/permutes/sphere_search.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "puzzled/internal/permutes/derived_start.h"
#include "puzzled/internal/permutes/spheres/sphere_tree.h"
#include "puzzled/internal/search/ida_star.h"

namespace puzzled::internal {
namespace {

// The first solution of that length, from the goal back, if there is no shorter one. Empty if there
// is none, or if the budget stops.
std::vector<TreeNode> SearchRound(const SphereTables& tables, LoadedSpheres& loaded,
                                  const LabelRules& rules, const Labels& labels,
                                  const Labels& colours, int length, Budget& budget) {
  constexpr double kWorthThreads = 200'000;  // Sequences.
  if (rules.has_bound() && !loaded.last_probes) loaded.last_probes = 0;
  const bool is_long = tables.PrepareRound(length, loaded, budget) >= kWorthThreads;
  if (budget.stopped()) return {};
  const SphereTree tree = {tables.spheres(), loaded.filters, colours, rules, labels};
  const uint64_t expanded_before = budget.expanded();
  auto findings = DepthFirstRound(tree, length).Run(is_long ? budget.limits().threads : 1, budget);
  if (budget.stopped()) return {};
  if (rules.has_bound()) {
    const uint64_t expanded = budget.expanded() - expanded_before;
    loaded.last_probes = static_cast<double>(expanded * tables.spheres().moves().size());
  }
  return std::move(findings.solution);
}

}  // namespace

SearchResult SearchSpheres(const LabelRules& rules, Model& model, Steps max_path_steps,
                           Budget& budget) {
  const std::optional<DerivedStart> start = DerivedStart::Of(rules, model);
  if (!start) return {SearchResult::kInapplicable};
  if (!start->colours || start->FindSolvability() == Solvability::kUnsolvable) {
    return start->Unsolvable();
  }
  const SphereTables* const tables = model.sphere_tables(budget);
  if (tables == nullptr) return {SearchResult::kGaveUp};
  LoadedSpheres loaded;
  const Steps bound = std::max(rules.LowerBound(start->labels), budget.proof().lower_bound);
  if (bound >= kNothingCut) return start->Unsolvable();
  for (auto length = static_cast<int>(bound); !budget.stopped(); ++length) {
    budget.Prove(length);
    const std::vector<TreeNode> backwards =
        SearchRound(*tables, loaded, rules, start->labels, *start->colours, length, budget);
    if (!backwards.empty()) return start->Solved(backwards, max_path_steps);
  }
  return {SearchResult::kGaveUp};
}

DistanceTest MakeSphereTest(const LabelRules& rules, const Derived& derived, Budget& budget) {
  return [model = derived.model, goal = rules.Goal().value(), loaded = LoadedSpheres(), &rules,
          &budget](LabelSpan state, Steps steps) mutable {
    const SphereTables* const tables = model->sphere_tables(budget);
    const std::optional<Labels> colours = model->ColoursOf(state, goal, /*context=*/0);
    if (tables == nullptr || !colours) return false;
    const Labels labels(state.begin(), state.end());
    return !SearchRound(*tables, loaded, rules, labels, *colours, static_cast<int>(steps), budget)
                .empty();
  };
}

}  // namespace puzzled::internal
