#include "puzzled/internal/permutes/derived.h"

#include <utility>

#include "puzzled/internal/permutes/model.h"
#include "puzzled/internal/permutes/tabled_graph.h"

namespace puzzled::internal {
namespace {

// The distance from each rank to the goal.
Table LoadDistances(const Model& model, const Ranking& ranking, TableLoader& loader) {
  const auto make_graph = [&]() -> MakeGraph {
    return [tables = ranking.shared_tables(), reversible = model.system().reversible()] {
      return MakeRankedGraph(reversible ? tables : std::make_shared<MoveTables>(tables->Reversed()),
                             reversible);
    };
  };
  const uint64_t size = ranking.tables().size();
  return loader.FindDeep(model.digest() + ranking.name(), size, size, make_graph);
}

Table LoadDistances(const Model& /*model*/, const SlidePattern& pattern, TableLoader& loader) {
  const auto make_graph = [&]() -> MakeGraph {
    return [copy = std::make_shared<const SlidePattern>(pattern)] { return MakeTableGraph(copy); };
  };
  return loader.FindDeep(pattern.key(), pattern.StateCount(), pattern.placements(), make_graph);
}

// Empty unless it gets them all. They are built one at a time.
template <typename Part>
std::vector<Table> LoadAll(const Model& model, std::span<const Part> parts, LoadMode mode,
                           Budget& budget) {
  TableLoader loader(budget, mode);
  std::vector<Table> tables;
  for (const Part& part : parts) {
    tables.push_back(LoadDistances(model, part, loader));
    if (!tables.back()) return {};
  }
  return tables;
}

}  // namespace

bool Derived::Load(const LabelRules& rules, LoadMode mode, Budget& budget) {
  if (!tables.empty()) return true;
  if (model == nullptr) {
    if (const std::optional<Labels> goal = rules.Goal()) model = Model::For(rules, *goal, budget);
    if (model == nullptr) return !budget.stopped();
  }
  uses_spheres = model->suits_spheres() && !rules.has_bound();
  if (uses_spheres) return true;
  // An easy instance does not wait even for the choice of tables.
  if (mode == LoadMode::kIfReady && !model->wants_tables) return false;
  model->wants_tables = true;

  if (const Ranking* const ranking = model->ranking(budget)) {
    tables = LoadAll(*model, std::span(ranking, 1), mode, budget);
    if (!tables.empty()) whole = ranking;
    return !tables.empty();
  }
  // Only waiting shows that there is no room, so no smaller tier is begun otherwise.
  for (size_t tier = model->first_tier; tier < Model::kTiers && !budget.stopped(); ++tier) {
    if (const SlideGroups* const groups = model->slide_groups(tier, budget)) {
      tables = LoadAll(*model, std::span(groups->patterns), mode, budget);
      if (!tables.empty()) slide_groups = groups;
    } else if (const std::vector<Ranking>* const rankings = model->patterns(tier, budget)) {
      tables = LoadAll(*model, std::span(*rankings), mode, budget);
      if (!tables.empty()) patterns = rankings;
    }
    if (!tables.empty()) model->first_tier = tier;
    if (!tables.empty() || mode != LoadMode::kWait) break;
  }
  return !tables.empty();
}

std::optional<std::string> FindPermutesFault(const LabelRules& rules) {
  const std::optional<Labels> start = rules.Start();
  if (!start) return std::nullopt;
  return MoveSystem::FindFault(rules, *start);
}

}  // namespace puzzled::internal
