#include "puzzled/internal/permutes/derived.h"

#include <algorithm>
#include <utility>

#include "puzzled/internal/permutes/model.h"
#include "puzzled/internal/permutes/patterns/tabled_graph.h"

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

// The group of fewer places is found sooner than a search can begin.
constexpr size_t kMaxPlacesOfQuickModel = 32;

// Without a bound, a breadth-first search stands in until there are tables. Its expansions are so
// slow beside a table of every state that even a small share of them costs as much.
uint64_t TableCost(Model& model, const LabelRules& rules, Budget& budget) {
  constexpr double kStatesPerExpansion = 512;
  constexpr double kMinCost = 4096;
  if (!model.suits_one_table() || rules.has_bound() || model.slide_board(budget) != nullptr) {
    return kUsualTableCost;
  }
  return static_cast<uint64_t>(std::max(model.max_states() / kStatesPerExpansion, kMinCost));
}

}  // namespace

std::optional<uint64_t> Derived::ModelCost(const LabelRules& rules) {
  const std::optional<Labels> goal = rules.Goal();
  if (!goal) return std::nullopt;
  const uint64_t places = goal->size();
  if (places <= kMaxPlacesOfQuickModel) return 0;
  // Schreier-Sims grows faster than this, but the short search has to fit in memory too.
  const uint64_t edges = places * places * places / 32;
  uint64_t moves = 1;
  rules.Moves(*goal, [&](LabelSpan /*next*/) { ++moves; });
  return edges / moves + 1;
}

SetUpStatus Derived::Load(const LabelRules& rules, bool weighted, LoadMode mode, Budget& budget) {
  if (!tables.empty()) return {};
  if (model == nullptr) {
    const std::optional<Labels> goal = rules.Goal();
    if (!goal) return {};
    const bool derives = mode != LoadMode::kIfReady || goal->size() <= kMaxPlacesOfQuickModel;
    model = derives ? Model::For(rules, *goal, budget) : Model::IfKnown(rules, *goal);
    if (model == nullptr) return {derives && !budget.stopped() ? SetUp::kTables : SetUp::kNone};
  }
  // Spheres test for an exact number of moves, which says nothing of a cheapest way.
  uses_spheres = model->suits_spheres() && !weighted;
  if (uses_spheres || LoadTables(mode, budget)) return {};
  return {SetUp::kModel, TableCost(*model, rules, budget)};
}

bool Derived::LoadTables(LoadMode mode, Budget& budget) {
  // An easy instance does not wait even for the choice of tables.
  if (mode < LoadMode::kFetch && !model->wants_tables) return false;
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
