#include "puzzled/internal/permutes/derived_search.h"

#include <utility>

#include "puzzled/internal/budget/reservation.h"
#include "puzzled/internal/permutes/derived_start.h"
#include "puzzled/internal/permutes/model.h"
#include "puzzled/internal/permutes/patterns/pattern_tree.h"
#include "puzzled/internal/permutes/patterns/tabled_graph.h"
#include "puzzled/internal/permutes/slides/slide_tree.h"
#include "puzzled/internal/permutes/sphere_search.h"
#include "puzzled/internal/search/dense_bfs.h"
#include "puzzled/internal/search/ida_star.h"

namespace puzzled::internal {
namespace {

// Always takes the first move that gets one step nearer.
Path DescendTable(const MoveTables& moves, const Table& distances, MoveTables::Point at) {
  Path path(distances[moves.Rank(at)]);
  size_t remaining = path.size();
  for (MoveIndex& move : path) {
    --remaining;
    while (distances[moves.Rank(moves.Move(at, move))] != remaining) ++move;
    at = moves.Move(at, move);
  }
  return path;
}

template <typename Tree>
SearchResult SearchTree(const Tree& tree, const DerivedStart& start, Steps max_path_steps,
                        Budget& budget) {
  const std::vector<TreeNode> backwards = IdaStar::Deepen(tree, budget);
  if (backwards.empty()) return SearchResult::Exhausted(budget);
  return start.Solved(backwards, max_path_steps);
}

// A ranking of the states that the model's goal can reach, for one census. Its memory is charged.
std::optional<Ranking> RankForCensus(Model& model, Reservation& memory, Budget& budget) {
  std::optional<Ranking> ranking =
      RankAllStates(model.system(), model.pieces(), budget.memory().free() / 4, budget);
  if (!ranking) return std::nullopt;
  ranking->ForgetMajors();
  ReturnFreeMemory();
  if (!memory.Grow(ranking->bytes())) return std::nullopt;
  return ranking;
}

}  // namespace

SearchResult DerivedTable::LookUp(const LabelRules& rules, const Derived& derived,
                                  Steps max_path_steps) {
  const std::optional<DerivedStart> start = DerivedStart::Of(rules, *derived.model);
  if (!start) return {SearchResult::kInapplicable};
  if (derived.whole == nullptr || !start->colours) {
    if (start->FindSolvability() == Solvability::kUnsolvable) return start->Unsolvable();
    return {SearchResult::kInapplicable};
  }
  const std::optional<MoveTables::Point> point = derived.whole->Locate(*start->colours);
  if (!point) return start->Unsolvable();
  const MoveTables& moves = derived.whole->tables();
  const Table& distances = derived.tables[0];
  const uint8_t steps = distances[moves.Rank(*point)];
  if (steps == Table::kUnreachable) return {SearchResult::kInapplicable};
  if (max_path_steps == kPathNotWanted) {
    return start->CheckedAtStart({SearchResult::kSolved, steps});
  }
  return start->Solved(DescendTable(moves, distances, *point), max_path_steps);
}

std::optional<Census> DerivedTable::Sweep(const LabelRules& rules, const Exploration& exploration,
                                          Budget& budget) {
  constexpr double kMaxStates = uint64_t{MoveTables::kMaxMajors} << 10;
  const std::optional<Labels> start = rules.Start();
  const std::shared_ptr<Model> model = start ? Model::For(rules, *start, budget) : nullptr;
  if (model == nullptr || model->max_states() > kMaxStates) return std::nullopt;
  model->system().CheckPath(rules, *start, {});

  Reservation memory(budget);
  std::optional<Ranking> own;
  const Ranking* ranking = model->ranking(budget);
  if (ranking == nullptr) own = RankForCensus(*model, memory, budget);
  if (own) ranking = &*own;
  // Where the arrays do not fit, hashing still gives the first layers.
  if (ranking == nullptr || !budget.memory().Fits(BitWave::BytesFor(ranking->tables().size()))) {
    return std::nullopt;
  }

  std::array<uint8_t, 256> label_of_colour = {};
  for (size_t place = 0; place < start->size(); ++place) {
    label_of_colour[model->pieces().goal_colours()[place]] = (*start)[place];
  }
  const auto graph = MakeRankedGraph(ranking->shared_tables(), model->system().reversible());
  Census census;
  for (const uint64_t rank : DenseBfs::Sweep(*graph, exploration, budget)) {
    const Labels state = Apply(label_of_colour, ranking->ColoursAt(rank));
    model->system().CheckPath(rules, state, {});
    census.farthest.push_back(rules.Text(state));
  }
  return census;
}

SearchResult DerivedIdaStar::Search(const LabelRules& rules, const Derived& derived,
                                    Steps max_path_steps, Budget& budget) {
  if (derived.uses_spheres) return SearchSpheres(rules, *derived.model, max_path_steps, budget);
  Model& model = *derived.model;
  const std::optional<DerivedStart> start = DerivedStart::Of(rules, model);
  const Solvability solvability = start ? start->FindSolvability() : Solvability::kUnknown;
  if (solvability == Solvability::kUnknown) return {SearchResult::kInapplicable};
  if (solvability == Solvability::kUnsolvable) return start->Unsolvable();
  if (derived.whole != nullptr) return DerivedTable::LookUp(rules, derived, max_path_steps);

  if (const SlideBoard* const board = model.slide_board(budget)) {
    const SlideTree tree(*board, derived.slide_groups, derived.tables, start->context,
                         *start->colours);
    return SearchTree(tree, *start, max_path_steps, budget);
  }
  if (derived.patterns == nullptr && !rules.has_bound()) return {SearchResult::kInapplicable};
  const MovePruning* const pruning = model.pruning(budget);
  if (pruning == nullptr) return {SearchResult::kGaveUp};
  PatternTree tree = {.rules = rules,
                      .system = model.system(),
                      .pruning = *pruning,
                      .rankings = {},
                      .tables = derived.tables,
                      .goal = start->goal,
                      .first_labels = start->labels,
                      .first_points = {},
                      .first_node = pruning->start(start->context)};
  if (derived.patterns != nullptr) tree.rankings = *derived.patterns;
  for (size_t pattern = 0; pattern < tree.rankings.size(); ++pattern) {
    tree.first_points[pattern] = tree.rankings[pattern].Locate(*start->colours).value();
  }
  return SearchTree(tree, *start, max_path_steps, budget);
}

}  // namespace puzzled::internal
