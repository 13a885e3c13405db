#include "puzzled/internal/permutes/slides/slide_groups.h"

#include <algorithm>
#include <map>
#include <random>

namespace puzzled::internal {
namespace {

using Affinities = std::vector<std::vector<int64_t>>;

// The distance for each placement of a small pattern, or -1.
std::vector<int> DistancesOf(const SlidePattern& pattern) {
  std::vector<int> by_state(pattern.StateCount(), -1);
  std::vector<int> by_placement(pattern.placements(), -1);
  std::vector<uint64_t> queue;
  const auto reach = [&](uint64_t state, int distance) {
    if (by_state[state] >= 0) return;
    by_state[state] = distance;
    queue.push_back(state);
    int& least = by_placement[state % pattern.placements()];
    if (least < 0) least = distance;
  };
  pattern.Goals([&](uint64_t goal) { reach(goal, 0); });
  const auto mover = pattern.RankMoves();
  size_t expanded = 0;
  while (expanded < queue.size()) {
    const uint64_t state = queue[expanded];
    ++expanded;
    mover(state, [&](uint64_t next) { reach(next, by_state[state] + 1); });
  }
  return by_placement;
}

// For each two tiles, the moves that they need together beyond those that they need alone, summed
// over their placements. Neighbours get more, for what pairs cannot show. That weight and those in
// Cohesion were tuned on the fifteen-puzzle; any grouping gives a true bound.
Affinities MeasureAffinities(const SlideBoard& board, const std::vector<int>& tiles) {
  const auto of_one = std::make_shared<const SlideMoves>(board, 1);
  const auto of_two = std::make_shared<const SlideMoves>(board, 2);
  std::map<int, std::vector<int>> alone;
  for (const int tile : tiles) alone[tile] = DistancesOf(SlidePattern(board, {tile}, of_one));
  const size_t stride = size_t{1} << board.place_bits();
  Affinities affinities(board.places(), std::vector<int64_t>(board.places()));
  for (const int first : tiles) {
    for (const int second : tiles) {
      if (second >= first) break;
      const std::vector<int> together = DistancesOf(SlidePattern(board, {first, second}, of_two));
      int64_t affinity = (board.neighbours()[first] >> second & 1) * board.places() * 4;
      for (size_t placement = 0; placement < together.size(); ++placement) {
        if (together[placement] < 0) continue;
        affinity += together[placement] - alone[first][placement % stride] -
                    alone[second][placement / stride];
      }
      affinities[first][second] = affinity;
      affinities[second][first] = affinity;
    }
  }
  return affinities;
}

// Scores the ways to put tiles in groups. In an order of the tiles, each run of `size` is a group.
class Grouping {
 public:
  Grouping(const SlideBoard& board, const std::vector<int>& tiles, size_t size)
      : size_(size), affinities_(MeasureAffinities(board, tiles)) {
    for (size_t place = 0; place < board.places(); ++place) {
      mirror_[board.views().front()[place]] = board.views().back()[place];
    }
  }

  // Swaps tiles between groups for as long as that helps. Returns the cohesion.
  int64_t Climb(std::vector<int>& order) const {
    int64_t best = Cohesion(order);
    bool has_improved = true;
    while (has_improved) {
      has_improved = false;
      for (size_t at = size_; at < order.size(); ++at) {
        for (size_t other = 0; other < at - at % size_; ++other) {
          std::swap(order[at], order[other]);
          const int64_t cohesion = Cohesion(order);
          if (cohesion > best) {
            best = cohesion;
            has_improved = true;
          } else {
            std::swap(order[at], order[other]);
          }
        }
      }
    }
    return best;
  }

 private:
  // The bound is the greater of two views, so a pair that both see is not worth twice as much.
  int64_t Cohesion(const std::vector<int>& order) const {
    constexpr int64_t kSeenTwice = 7;
    constexpr int64_t kSeenOnce = 10;
    SlideBoard::PlaceMap group_of = {};
    for (size_t first = 0; first < order.size(); first += size_) {
      for (size_t at = first; at < std::min(first + size_, order.size()); ++at) {
        group_of[order[at]] = first;
      }
    }
    int64_t cohesion = 0;
    for (size_t at = 0; at < order.size(); ++at) {
      const int tile = order[at];
      for (size_t other = group_of[tile]; other < at; ++other) {
        const bool twice = group_of[mirror_[tile]] == group_of[mirror_[order[other]]];
        cohesion += affinities_[tile][order[other]] * (twice ? kSeenTwice : kSeenOnce);
      }
    }
    return cohesion;
  }

  const size_t size_;
  const Affinities affinities_;
  SlideBoard::PlaceMap mirror_ = {};  // From the first view to the last.
};

}  // namespace

SlideGroups::SlideGroups(const SlideBoard& board, size_t largest_group) {
  std::vector<int> order;
  for (size_t tile = 0; tile < board.places(); ++tile) {
    if ((board.frame_gaps() >> tile & 1) == 0) order.push_back(static_cast<int>(tile));
  }
  if (order.size() > largest_group) {
    const Grouping grouping(board, order, largest_group);
    std::mt19937 random(1);
    std::vector<int> tried = order;
    int64_t best = -1;
    for (int attempt = 0; attempt < 40; ++attempt) {
      const int64_t cohesion = grouping.Climb(tried);
      if (cohesion > best) order = tried;
      best = std::max(best, cohesion);
      std::shuffle(tried.begin(), tried.end(), random);
    }
  }
  std::map<size_t, std::shared_ptr<const SlideMoves>> moves;
  for (size_t first = 0; first < order.size(); first += largest_group) {
    const size_t size = std::min(largest_group, order.size() - first);
    std::vector<int>& group = tiles.emplace_back(&order[first], &order[first] + size);
    std::sort(group.begin(), group.end());
    if (moves[size] == nullptr) moves[size] = std::make_shared<const SlideMoves>(board, size);
    patterns.emplace_back(board, group, moves[size]);
  }
}

}  // namespace puzzled::internal
