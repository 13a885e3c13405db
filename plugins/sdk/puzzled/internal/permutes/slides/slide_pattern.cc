#include "puzzled/internal/permutes/slides/slide_pattern.h"

#include <algorithm>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace puzzled::internal {
namespace {

// The next larger number with as many bits set.
uint64_t NextSubset(uint64_t subset) {
  const uint64_t carried = subset + (subset & -subset);
  return carried | (subset ^ carried) >> (std::countr_zero(subset) + 2);
}

int IndexOfRegion(const std::vector<SlideBoard::Places>& regions, int place) {
  const auto has_it = [&](SlideBoard::Places region) { return (region >> place & 1) != 0; };
  return static_cast<int>(absl::c_find_if(regions, has_it) - regions.begin());
}

}  // namespace

SlideMoves::SlideMoves(const SlideBoard& board, int tiles)
    : neighbours_(board.neighbours()), one_gap_(std::has_single_bit(board.gaps())) {
  absl::flat_hash_map<Places, std::vector<Places>> all_regions;
  for (uint64_t taken = (1 << tiles) - 1; taken >> board.places() == 0; taken = NextSubset(taken)) {
    all_regions[taken] = RegionsOf(taken);
  }
  for (const auto& [taken_places, regions] : all_regions) {
    const Places taken = taken_places;
    max_regions_ = std::max(max_regions_, static_cast<int>(regions.size()));
    first_list_[taken] = first_move_.size() - 1;
    for (const Places region : regions) {
      ForEachPlace(taken, [&](uint8_t from) {
        ForEachPlace(neighbours_[from] & region, [&](uint8_t to) {
          const uint8_t left_in =
              IndexOfRegion(all_regions.at(taken ^ 1U << from ^ 1U << to), from);
          moves_.push_back({from, to, left_in});
        });
      });
      first_move_.push_back(moves_.size());
    }
  }
}

std::vector<SlideBoard::Places> SlideMoves::RegionsOf(Places taken) const {
  Places free = ((uint64_t{1} << neighbours_.size()) - 1) & ~taken;
  if (!one_gap_) return {free};
  std::vector<Places> regions;
  while (free != 0) {
    Places region = 0;
    for (Places edge = free & -free; edge != 0;) {
      region |= edge;
      Places beyond = 0;
      ForEachPlace(edge, [&](int place) { beyond |= neighbours_[place]; });
      edge = beyond & free & ~region;
    }
    regions.push_back(region);
    free &= ~region;
  }
  return regions;
}

int SlideMoves::RegionOf(Places taken, int place) const {
  return IndexOfRegion(RegionsOf(taken), place);
}

SlidePattern::SlidePattern(const SlideBoard& board, const std::vector<int>& tiles,
                           std::shared_ptr<const SlideMoves> moves)
    : bits_(board.place_bits()),
      gap_(std::countr_zero(board.frame_gaps())),
      moves_(std::move(moves)) {
  for (const int tile : tiles) homes_.push_back(board.frame_homes(tile));
  key_ = absl::StrCat("slides on ", absl::StrJoin(board.neighbours(), ","), " with the gaps ",
                      board.frame_gaps(), " to ", absl::StrJoin(homes_, ","));
}

}  // namespace puzzled::internal
