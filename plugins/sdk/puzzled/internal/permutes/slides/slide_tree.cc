#include "puzzled/internal/permutes/slides/slide_tree.h"

#include <numeric>

namespace puzzled::internal {

SlideTree::SlideTree(const SlideBoard& board, const SlideGroups* groups,
                     std::span<const Table> tables, MoveSystem::Context context, LabelSpan colours)
    : board_(board), groups_(groups != nullptr ? groups->tiles.size() : board.places()) {
  root_.slides_ = board.slides();
  root_.last_ = board.start(context);
  root_.tiles_ = board.TilesOf(colours);
  root_.mirrors_ = groups != nullptr && board.views().size() > 1;

  std::array<Walker::Sum::Membership, SlideBoard::kMaxBoardPlaces> in_frame = {};
  for (size_t group = 0; groups != nullptr && group < groups->tiles.size(); ++group) {
    uint8_t shift = 0;
    for (const int tile : groups->tiles[group]) {
      in_frame[tile] = {static_cast<uint8_t>(group), shift};
      shift += board.place_bits();
    }
  }

  for (size_t view = 0; view < (root_.mirrors_ ? 2 : 1); ++view) {
    Walker::Sum& sum = root_.sums_[view];
    std::iota(sum.view.begin(), sum.view.end(), 0);
    if (groups != nullptr) sum.view = board.views()[view];
    for (size_t place = 0; place < board.places(); ++place) {
      const uint8_t tile = root_.tiles_[place];
      if ((board.gaps() >> tile & 1) != 0) continue;
      Walker::Sum::Membership& member = sum.members[tile];
      member = groups != nullptr ? in_frame[sum.view[tile]] : Walker::Sum::Membership{tile, 0};
      Walker::Sum::Group& group = sum.groups[member.group];
      group.table = groups != nullptr ? tables[member.group].data() : board.distances(tile);
      group.index |= sum.view[place] << member.shift;
    }
    for (Walker::Sum::Group& group : sum.groups) {
      if (group.table != nullptr) group.value = group.table[group.index];
      sum.total += group.value;
    }
  }
}

int SlideTree::BoundAt(const SlideBoard::PlaceMap& tiles) const {
  int bound = 0;
  for (const Walker::Sum& sum : std::span(root_.sums_).first(root_.mirrors_ ? 2 : 1)) {
    std::array<uint32_t, SlideBoard::kMaxBoardPlaces> indices = {};
    for (size_t place = 0; place < board_.places(); ++place) {
      if ((board_.gaps() >> tiles[place] & 1) != 0) continue;
      const Walker::Sum::Membership member = sum.members[tiles[place]];
      indices[member.group] |= sum.view[place] << member.shift;
    }
    int total = 0;
    for (size_t group = 0; group < groups_; ++group) {
      if (sum.groups[group].table != nullptr) total += sum.groups[group].table[indices[group]];
    }
    bound = std::max(bound, total);
  }
  return bound;
}

}  // namespace puzzled::internal
