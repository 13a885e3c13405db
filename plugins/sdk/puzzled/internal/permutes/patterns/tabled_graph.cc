#include "puzzled/internal/permutes/patterns/tabled_graph.h"

#include <algorithm>
#include <utility>

namespace puzzled::internal {
namespace {

// It takes the states a major at a time. One move takes them all to one other major, through one
// row, so the bits that it sets are close together.
class TabledGraph final : public RankedGraph {
 public:
  TabledGraph(std::shared_ptr<const MoveTables> tables, bool reversible)
      : owner_(std::move(tables)), tables_(*owner_), reversible_(reversible) {}

  uint64_t size() const override { return tables_.size(); }
  uint64_t Start() const override { return 0; }
  bool IsGoal(uint64_t rank) const override { return rank == 0; }
  bool reversible() const override { return reversible_; }
  bool can_gather() const override { return reversible_; }
  std::optional<std::vector<uint64_t>> Goals() const override { return {{0}}; }

  void Successors(uint64_t rank, std::vector<uint64_t>& ranks) const override {
    const MoveTables::Point from = tables_.Unrank(rank);
    ranks.clear();
    for (const MoveTables::Arc arc : tables_.ArcsFrom(from.major)) {
      ranks.push_back(tables_.Rank(tables_.Follow(arc, from.minor)));
    }
  }

  bool Predecessors(uint64_t /*rank*/, std::vector<uint64_t>& /*ranks*/) const override {
    return false;
  }

  void Spread(const uint64_t* layer, size_t begin, size_t end, uint64_t* next) const override {
    const auto word_at = [&](size_t word) { return layer[word]; };
    ForEachMajor(begin, end, word_at, next, [&](uint32_t major, std::span<uint16_t> minors) {
      for (const MoveTables::Arc arc : tables_.ArcsFrom(major)) {
        const uint64_t base = tables_.Rank({arc.major, 0});
        const uint16_t* const row = tables_.RowOf(arc);
        for (const uint16_t minor : minors) SetBit(next, base + row[minor]);
      }
    });
  }

  void Gather(const uint64_t* seen, const uint64_t* layer, size_t begin, size_t end,
              uint64_t* next) const override {
    std::transform(seen + begin, seen + end, next + begin, std::bit_not());
    const auto word_at = [&](size_t word) { return ~seen[word]; };
    ForEachMajor(begin, end, word_at, layer, [&](uint32_t major, std::span<uint16_t> minors) {
      // Those with a neighbour in the layer drop out, and the rest are struck off.
      for (const MoveTables::Arc arc : tables_.ArcsFrom(major)) {
        const uint64_t base = tables_.Rank({arc.major, 0});
        const uint16_t* const row = tables_.RowOf(arc);
        size_t left = 0;
        for (const uint16_t minor : minors) {
          minors[left] = minor;
          left += HasBit(layer, base + row[minor]) ? 0 : 1;
        }
        minors = minors.first(left);
      }
      for (const uint16_t minor : minors) {
        const uint64_t rank = tables_.Rank({major, minor});
        next[rank / 64] &= ~(uint64_t{1} << rank % 64);
      }
    });
  }

 private:
  // Calls `visit(major, minors)` for the bits of a range of words. It fetches ahead the parts of
  // `target` that their moves lead to.
  void ForEachMajor(size_t begin, size_t end, auto word_at, const uint64_t* target,
                    auto visit) const {
    std::vector<uint16_t> lists(2 * size_t{tables_.minors});
    uint16_t* filling = lists.data();
    std::span<uint16_t> waiting(lists.data() + tables_.minors, 0);
    uint32_t waiting_major = 0;
    const uint64_t last = std::min<uint64_t>(64 * end, size());
    for (uint32_t major = tables_.Unrank(64 * begin).major; tables_.Rank({major, 0}) < last;
         ++major) {
      const uint64_t base = tables_.Rank({major, 0});
      const size_t count = ListBits(std::max<uint64_t>(base, 64 * begin),
                                    std::min(base + tables_.minors, last), base, word_at, filling);
      if (count == 0) continue;
      for (const MoveTables::Arc arc : tables_.ArcsFrom(major)) {
        __builtin_prefetch(target + tables_.Rank({arc.major, 0}) / 64);
        __builtin_prefetch(target + tables_.Rank({arc.major, tables_.minors - 1}) / 64);
      }
      if (!waiting.empty()) visit(waiting_major, waiting);
      uint16_t* const free = waiting.data();
      waiting = {filling, count};
      waiting_major = major;
      filling = free;
    }
    if (!waiting.empty()) visit(waiting_major, waiting);
  }

  // Writes the ranks from `first` up to `last` whose bits are set, less `base`. Returns how many.
  static size_t ListBits(uint64_t first, uint64_t last, uint64_t base, auto word_at,
                         uint16_t* list) {
    size_t count = 0;
    uint64_t mask = ~uint64_t{0} << first % 64;
    for (size_t word = first / 64; 64 * word < last; ++word) {
      if (last - 64 * word < 64) mask &= (uint64_t{1} << last % 64) - 1;
      ForEachBit(word, word_at(word) & mask, [&](uint64_t rank) {
        list[count] = rank - base;
        ++count;
      });
      mask = ~uint64_t{0};
    }
    return count;
  }

  const std::shared_ptr<const MoveTables> owner_;
  const MoveTables& tables_;
  const bool reversible_;
};

}  // namespace

std::unique_ptr<RankedGraph> MakeRankedGraph(std::shared_ptr<const MoveTables> tables,
                                             bool reversible) {
  return std::make_unique<TabledGraph>(std::move(tables), reversible);
}

}  // namespace puzzled::internal
