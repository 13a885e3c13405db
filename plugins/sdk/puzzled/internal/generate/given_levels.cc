#include "puzzled/internal/generate/given_levels.h"

#include <algorithm>
#include <functional>

namespace puzzled::internal {
namespace {

constexpr size_t kNodeOverhead = 96;

size_t HashOfClass(NumberedGraph& graph, StateId state) {
  return std::hash<std::string>()(graph.Text(graph.Canonical(state)));
}

bool IsSolvedBy(NumberedGraph& graph, const std::vector<size_t>& course) {
  StateId state = NumberedGraph::kStart;
  for (const size_t hash : course) {
    const std::vector<StateId> successors = graph.Successors(state);
    const auto next =
        std::ranges::find(successors, hash, std::bind_front(HashOfClass, std::ref(graph)));
    if (next == successors.end()) return false;
    state = *next;
  }
  return graph.IsGoal(state);
}

}  // namespace

void GivenLevels::Add(const std::string& text) {
  if (memory_.Grow(text.size() + kNodeOverhead)) texts_.insert(text);
}

bool GivenLevels::AddUpToSymmetry(Instance& level, const Path& solution) {
  if (!level.facts().symmetric) return true;
  const std::unique_ptr<NumberedGraph> graph = level.NumberStates(budget_);
  if (budget_.stopped()) return false;
  const std::pair key = {HashOfClass(*graph, NumberedGraph::kStart), solution.size()};
  const auto [begin, end] = courses_.equal_range(key);
  for (auto earlier = begin; earlier != end; ++earlier) {
    if (!budget_.Tick() || IsSolvedBy(*graph, earlier->second)) return false;
  }
  if (!memory_.Grow(solution.size() * sizeof(size_t) + kNodeOverhead)) return false;
  Course course;
  course.reserve(solution.size());
  StateId state = NumberedGraph::kStart;
  for (const MoveIndex move : solution) {
    state = graph->Successors(state).at(move);
    if (budget_.stopped()) return false;
    course.push_back(HashOfClass(*graph, state));
  }
  courses_.emplace(key, std::move(course));
  return true;
}

}  // namespace puzzled::internal
