#include "puzzled/internal/play/hints.h"

#include <algorithm>
#include <tuple>

#include "absl/algorithm/container.h"

namespace puzzled::internal {
namespace {

Length WayBy(const LegalMove& legal) {
  return legal.remaining.length + Length::OfMove(legal.move.cost);
}

// A move can gain no more than it costs. If it can be undone, it can lose only one step.
SearchOptions WhatIsKnownAfter(NumberedGraph& graph, StateId state, const NumberedGraph::Move& move,
                               const Distance& before) {
  SearchOptions options = {.at_least = std::max<Steps>(before.length.cost - move.cost, 0)};
  if (!before.known() || graph.weighted()) return options;
  const std::vector<StateId> onwards = graph.Successors(move.to);
  if (absl::c_linear_search(onwards, state)) options.at_most = before.length.steps + 1;
  return options;
}

void SortBestFirst(std::vector<LegalMove>& moves) {
  const auto order = [](const LegalMove& legal) {
    const bool known = legal.remaining.known();
    return std::tuple(legal.remaining.is_dead_end(), !known, known ? WayBy(legal) : Length());
  };
  absl::c_stable_sort(moves,
                      [&](const LegalMove& a, const LegalMove& b) { return order(a) < order(b); });
}

}  // namespace

HintMaker::HintMaker(NumberedGraph& graph, StateId state, Budget& budget, Rating rating)
    : graph_(graph),
      state_(state),
      rating_(rating),
      distances_(graph, budget),
      moves_(graph.PlayerMoves(state)) {}

Hint HintMaker::Make(BestEffort* best_effort) {
  return rating_ == Rating::kBestMove ? FindBestMove(best_effort) : RateEveryMove(best_effort);
}

Hint HintMaker::FindBestMove(BestEffort* best_effort) {
  Hint hint = {distances_.MeasureWithMoves(state_, moves_, rating_, best_effort), {}};
  if (!hint.remaining.known()) {
    if (best_effort == nullptr || !best_effort->best) return hint;
    hint.moves = {MovesSoFar(hint.remaining, {})[best_effort->best->path.front()]};
    return hint;
  }
  if (hint.remaining.is_dead_end() || hint.remaining.length.steps == 0) return hint;
  const auto is_best = [&](const LegalMove& legal) {
    return legal.remaining.known() && WayBy(legal) == hint.remaining.length;
  };
  const std::vector<LegalMove> rated = MovesSoFar(hint.remaining, {});
  if (const auto best = absl::c_find_if(rated, is_best); best != rated.end()) {
    hint.moves = {*best};
    return hint;
  }
  // The path was too long to be kept.
  for (const NumberedGraph::Move& move : moves_) {
    const SearchOptions known = WhatIsKnownAfter(graph_, state_, move, hint.remaining);
    const LegalMove legal = {move, distances_.Measure(move.to, 1, known)};
    if (legal.remaining.known() && !is_best(legal)) continue;
    hint.moves = {legal};
    break;
  }
  return hint;
}

Hint HintMaker::RateEveryMove(BestEffort* best_effort) {
  distances_.LookUp(state_);
  for (const NumberedGraph::Move& move : moves_) distances_.LookUp(move.to);
  const Distance before = distances_.MeasureWithMoves(state_, moves_, rating_, best_effort);
  if (!before.is_dead_end()) MeasureOpenMoves(before);

  Hint hint = SoFar({});
  if (hint.remaining.known()) return hint;
  if (absl::c_all_of(hint.moves, [](const LegalMove& legal) { return legal.remaining.known(); })) {
    hint.remaining = {hint.moves.empty() ? kNoWay : Checked(WayBy(hint.moves[0]))};
  } else if (best_effort != nullptr && best_effort->best) {
    const std::string& advised = moves_[best_effort->best->path.front()].name;
    absl::c_stable_partition(hint.moves,
                             [&](const LegalMove& legal) { return legal.move.name == advised; });
  }
  return hint;
}

Hint HintMaker::SoFar(const Progress& at_hand) const {
  Hint hint = {distances_.SoFar(state_, at_hand), {}};
  if (rating_ == Rating::kBestMove) return hint;
  hint.moves = MovesSoFar(hint.remaining, at_hand);
  SortBestFirst(hint.moves);
  return hint;
}

// In the order of the rules.
std::vector<LegalMove> HintMaker::MovesSoFar(const Distance& remaining,
                                             const Progress& at_hand) const {
  std::vector<LegalMove> rated;
  for (const NumberedGraph::Move& move : moves_) {
    Distance after = distances_.SoFar(move.to, at_hand);
    if (!after.known() && remaining.is_dead_end()) {
      after = remaining;
    } else if (!after.known()) {
      after.length.cost = std::max(after.length.cost, remaining.length.cost - move.cost);
    }
    rated.push_back({move, after});
  }
  return rated;
}

// A search for each move suits a few moves, and one map of the surroundings suits very many, unless
// the surroundings are huge. There is no telling beforehand. So each time that the searches have
// doubled their time, the map is tried for half of it.
void HintMaker::MeasureOpenMoves(const Distance& before) {
  constexpr size_t kFewMoves = 64;
  size_t open = CountOpenMoves();
  Budget::Clock::duration searched = {};
  Budget::Clock::duration next_map = std::chrono::milliseconds(4);
  for (const NumberedGraph::Move& move : moves_) {
    if (distances_.Knows(move.to)) continue;
    if (!distances_.HasTime()) {
      distances_.Measure(move.to);  // It only records the limit.
      continue;
    }
    const Budget::Clock::time_point begin = Budget::Clock::now();
    distances_.Measure(move.to, open, WhatIsKnownAfter(graph_, state_, move, before));
    searched += Budget::Clock::now() - begin;
    --open;
    if (open <= kFewMoves || searched < next_map) continue;
    if (distances_.MapEveryMove(state_, moves_, searched / 2) > 0) open = CountOpenMoves();
    next_map = 2 * searched;
  }
}

size_t HintMaker::CountOpenMoves() const {
  return absl::c_count_if(
      moves_, [&](const NumberedGraph::Move& move) { return !distances_.Knows(move.to); });
}

}  // namespace puzzled::internal
