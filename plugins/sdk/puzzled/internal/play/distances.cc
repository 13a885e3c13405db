#include "puzzled/internal/play/distances.h"

#include <algorithm>

namespace puzzled::internal {

DistanceCache::DistanceCache(NumberedGraph& graph, Budget& budget)
    : graph_(graph), budget_(budget) {
  graph_.LoadTables(LoadMode::kIfReady);
}

void DistanceCache::LookUp(StateId state) {
  if (Knows(state) || !HasTime()) return;
  Budget share = budget_.Share(1);
  const SearchResult result = graph_.LookUp(state, share);
  if (result.proved()) known_[state] = {result.length()};
}

Distance DistanceCache::Measure(StateId state, size_t searches, const SearchOptions& options) {
  std::optional<Path> path;
  return Search(state, searches, options, path);
}

Distance DistanceCache::MeasureWithMoves(StateId state, std::span<const NumberedGraph::Move> moves,
                                         BestEffort* best_effort) {
  // Past this, the first move is not worth the whole path.
  constexpr Steps kLongestPath = 1 << 24;
  MoveDistances after;
  std::optional<Path> path;
  const SearchOptions options = {
      .max_path_steps = kLongestPath, .move_distances = &after, .best_effort = best_effort};
  const Distance distance = Search(state, 1, options, path);
  if (!distance.known()) return distance;
  for (size_t move = 0; move < after.size(); ++move) {
    if (after[move]) known_[moves[move].to] = {*after[move]};
  }
  if (path && !path->empty()) {
    const NumberedGraph::Move& first = moves[path->front()];
    known_[first.to] = {distance.length - Length::OfMove(first.cost)};
  }
  return distance;
}

bool DistanceCache::HasTime() const {
  const std::optional<Budget::Clock::duration> time = budget_.limits().time;
  return !budget_.stopped() && (!time || budget_.elapsed() < *time);
}

Distance DistanceCache::Search(StateId state, size_t searches, const SearchOptions& options,
                               std::optional<Path>& path) {
  if (const auto found = known_.find(state); found != known_.end()) return found->second;
  if (graph_.IsGoal(state)) return {Length()};
  const Steps at_least = std::max<Steps>(options.at_least, graph_.weighted() ? 0 : 1);
  if (!HasTime()) {
    return Distance::AtLeast(at_least, budget_.stopped() ? budget_.stop() : Budget::Stop::kTime);
  }
  Budget share = budget_.Share(searches);
  SearchResult result = graph_.Solve(state, options, share);
  if (share.stop() == Budget::Stop::kCancelled) budget_.Halt(share.stop());
  Distance distance = Distance::Of(result, share);
  distance.length.cost = std::max(distance.length.cost, distance.known() ? 0 : at_least);
  path = std::move(result.path);
  known_[state] = distance;
  return distance;
}

}  // namespace puzzled::internal
