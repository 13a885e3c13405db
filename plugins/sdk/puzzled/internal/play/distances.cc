#include "puzzled/internal/play/distances.h"

#include <algorithm>

#include "puzzled/internal/budget/portion.h"

namespace puzzled::internal {

DistanceCache::DistanceCache(NumberedGraph& graph, Budget& budget)
    : graph_(graph), budget_(budget) {
  graph_.searcher().LoadTables(LoadMode::kIfReady);
}

void DistanceCache::LookUp(StateId state) {
  if (graph_.IsGoal(state)) known_[KeyOf(state)] = {Length()};
  if (Knows(state) || !HasTime()) return;
  Budget share = budget_.Share(1);
  const SearchResult result = graph_.searcher().LookUp(state, share);
  budget_.TakeBack(share);
  if (result.proved()) known_[KeyOf(state)] = {result.length()};
}

Distance DistanceCache::SoFar(StateId state, const Progress& at_hand) const {
  if (const auto found = known_.find(KeyOf(state)); found != known_.end()) return found->second;
  const Steps at_least = state == searching_ ? at_hand.lower_bound : 0;
  return Distance::AtLeast(at_least, Budget::Stop::kUnfinished);
}

Distance DistanceCache::Measure(StateId state, size_t searches, const SearchOptions& options) {
  std::optional<Path> path;
  return Search(state, searches, options, path);
}

Distance DistanceCache::MeasureWithMoves(StateId state, std::span<const NumberedGraph::Move> moves,
                                         Rating rating, BestEffort* best_effort) {
  // Past this, the first move is not worth the whole path.
  constexpr Steps kMaxPathSteps = 1 << 24;
  MoveDistances after;
  std::optional<Path> path;
  const SearchOptions options = {.max_path_steps = kMaxPathSteps,
                                 .move_distances = rating == Rating::kEveryMove ? &after : nullptr,
                                 .best_effort = best_effort};
  const Distance distance = Search(state, 1, options, path);
  if (!distance.known()) return distance;
  Keep(moves, after);
  if (path && !path->empty()) {
    const NumberedGraph::Move& first = moves[path->front()];
    known_[KeyOf(first.to)] = {distance.length - Length::OfMove(first.cost)};
  }
  return distance;
}

size_t DistanceCache::MapEveryMove(StateId state, std::span<const NumberedGraph::Move> moves,
                                   Budget::Clock::duration time) {
  if (!HasTime()) return 0;
  Budget share = budget_.Share(1);
  MoveDistances after;
  RunUntil(share, std::min(time, share.limits().time.value_or(time)),
           [&] { graph_.searcher().MapEveryMove(state, after, share); });
  budget_.TakeBack(share);
  return Keep(moves, after);
}

// Once the budget has stopped, no canonical state can be given a number.
StateId DistanceCache::KeyOf(StateId state) const {
  if (!graph_.facts().symmetric) return state;
  const auto [entry, added] = keys_.try_emplace(state, state);
  if (!added || budget_.stopped()) return entry->second;
  const StateId canonical = graph_.Canonical(state);
  if (!budget_.stopped()) entry->second = canonical;
  return entry->second;
}

size_t DistanceCache::Keep(std::span<const NumberedGraph::Move> moves, const MoveDistances& after) {
  size_t kept = 0;
  for (size_t move = 0; move < after.size(); ++move) {
    if (!after[move]) continue;
    known_[KeyOf(moves[move].to)] = {*after[move]};
    ++kept;
  }
  return kept;
}

bool DistanceCache::HasTime() const {
  const std::optional<Budget::Clock::duration> time = budget_.limits().time;
  return !budget_.stopped() && (!time || budget_.elapsed() < *time);
}

Distance DistanceCache::Search(StateId state, size_t searches, const SearchOptions& options,
                               std::optional<Path>& path) {
  if (const auto found = known_.find(KeyOf(state)); found != known_.end()) return found->second;
  if (graph_.IsGoal(state)) return {Length()};
  const Steps at_least = std::max<Steps>(options.at_least, graph_.weighted() ? 0 : 1);
  if (!HasTime()) {
    const Budget::Stop stop = budget_.stopped() ? budget_.stop() : Budget::Stop::kTime;
    known_[KeyOf(state)] = Distance::AtLeast(at_least, stop);
    return known_[KeyOf(state)];
  }
  Budget share = budget_.Share(searches);
  searching_ = state;
  SearchResult result = graph_.searcher().Solve(state, options, share);
  searching_.reset();
  budget_.TakeBack(share);
  Distance distance = Distance::Of(result, share);
  if (!distance.known()) distance.length.cost = std::max(distance.length.cost, at_least);
  path = std::move(result.path);
  known_[KeyOf(state)] = distance;
  return distance;
}

}  // namespace puzzled::internal
