#include "puzzled/internal/generate/sources.h"

#include <algorithm>
#include <bit>

namespace puzzled::internal {
namespace {

// The two values at each end, and those round 0.
std::vector<int64_t> Edges(int64_t min, int64_t max) {
  std::vector<int64_t> edges = {min, min + 1, -1, 0, 1, max - 1, max};
  for (int64_t& edge : edges) edge = std::clamp(edge, min, max);
  std::sort(edges.begin(), edges.end());
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  return edges;
}

uint64_t Span(int64_t min, int64_t max) {
  return static_cast<uint64_t>(max) - static_cast<uint64_t>(min);
}

}  // namespace

Source Uniform(Random& random) {
  return [&random](int64_t min, int64_t max) { return random.Between(min, max); };
}

Source OfAnySize(Random& random) {
  constexpr int kSizes = 12;
  const int64_t size = random.Between(1, 2 * kSizes);
  if (size > kSizes) return Uniform(random);
  return [&random, size](int64_t min, int64_t max) {
    const int64_t bits =
        2 + (static_cast<int64_t>(std::bit_width(Span(min, max))) - 2) * size / kSizes;
    const __int128_t reach = __int128_t{1} << bits;
    const __int128_t centre = std::clamp<int64_t>(0, min, max);
    return random.Between(static_cast<int64_t>(std::max<__int128_t>(min, centre - reach)),
                          static_cast<int64_t>(std::min<__int128_t>(max, centre + reach)));
  };
}

Source AtEdges(Random& random) {
  return [&random](int64_t min, int64_t max) {
    const std::vector<int64_t> edges = Edges(min, max);
    return edges[random.Below(edges.size())];
  };
}

Source Replaying(std::span<const int64_t> rolls) {
  return [rolls, next = size_t{0}](int64_t min, int64_t max) mutable {
    return std::clamp<int64_t>(next < rolls.size() ? rolls[next++] : 0, min, max);
  };
}

Source Mutating(const std::vector<int64_t>& rolls, size_t count, Random& random) {
  const size_t first = random.Below(std::max<size_t>(rolls.size(), 1));
  return [rolls, first, count, &random, next = size_t{0}](int64_t min, int64_t max) mutable {
    const size_t index = next;
    ++next;
    const bool changes = index >= first && index < first + count;
    if (index >= rolls.size() || (changes && random.Below(2) == 0)) return random.Between(min, max);
    const __int128_t nudged = __int128_t{rolls[index]} + (changes ? random.Between(-3, 3) : 0);
    return static_cast<int64_t>(std::clamp<__int128_t>(nudged, min, max));
  };
}

Source Odometer::source() {
  return [this, next = size_t{0}](int64_t min, int64_t max) mutable {
    std::vector<int64_t> listed;
    if (values_ == kEdges) listed = Edges(min, max);
    if (values_ == kEnds) listed = {min, max};
    const uint64_t last = listed.empty() ? Span(min, max) : listed.size() - 1;
    if (next == wheels_.size()) wheels_.push_back({0, last});
    const uint64_t position = std::min(wheels_[next].position, last);
    ++next;
    return listed.empty() ? static_cast<int64_t>(min + position) : listed[position];
  };
}

bool Odometer::Advance() {
  while (!wheels_.empty() && wheels_.back().position == wheels_.back().last) wheels_.pop_back();
  if (!wheels_.empty()) ++wheels_.back().position;
  return !wheels_.empty();
}

}  // namespace puzzled::internal
