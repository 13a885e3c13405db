#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "puzzled/internal/permutes/group/move_pruning.h"

namespace puzzled::internal {

// A puzzle in which every move takes just one tile into a gap. The gaps are the watched labels. A
// tile is known by its home, which is its place in the goal.
class SlideBoard {
 public:
  static constexpr size_t kMaxBoardPlaces = 32;
  static constexpr size_t kMaxSlides = 16;  // From one state.

  using Places = uint32_t;  // A set.
  using PlaceMap = std::array<uint8_t, kMaxBoardPlaces>;

  // A branch of the pruning automaton.
  struct Slide {
    uint8_t from;
    uint8_t to;
    uint8_t move;
    uint8_t next_count;   // The slides that are worth trying after this one,
    uint32_t next_first;  // and where they are in slides().
  };

  // Nullopt if the puzzle is of another kind.
  static std::optional<SlideBoard> Find(const MoveSystem& system, LabelSpan goal_colours);

  size_t places() const { return neighbours_.size(); }
  int place_bits() const { return places() <= 16 ? 4 : 5; }
  const std::vector<Places>& neighbours() const { return neighbours_; }

  const Slide* slides() const { return slides_.data(); }

  // No real slide: the one before the first.
  Slide start(MoveSystem::Context context) const { return starts_[context]; }

  // The tile in each place, taking tiles of one colour in order. A gap gets a gap's home.
  PlaceMap TilesOf(LabelSpan colours) const;

  // The fewest slides that take one tile from each place to any home of its colour.
  const uint8_t* distances(size_t tile) const { return distances_[tile].data(); }
  Places gaps() const { return gaps_; }

  // Tables are made for the frame: the goal as it looks after a symmetry of the board, so that
  // mirror images share them. Each view is such a symmetry, and gives a bound of its own.
  const std::vector<PlaceMap>& views() const { return views_; }
  Places frame_gaps() const;
  Places frame_homes(size_t tile) const { return alike_ ? homes_[tile] : 1U << tile; }

 private:
  void AddSlides(const MoveSystem& system, const std::vector<std::vector<Slide>>& by_context);
  void MeasureDistances();
  void ChooseViews();

  std::vector<Places> neighbours_;
  std::vector<Slide> slides_;
  std::vector<Slide> starts_;
  Labels goal_colours_;
  Places gaps_ = 0;
  std::vector<Places> homes_;  // For each tile, those of its colour.
  bool alike_ = false;         // Whether some tiles share a colour.
  std::vector<PlaceMap> distances_;
  std::vector<PlaceMap> views_;
};

void ForEachPlace(SlideBoard::Places places, auto visit) {
  for (; places != 0; places &= places - 1) visit(std::countr_zero(places));
}

}  // namespace puzzled::internal
