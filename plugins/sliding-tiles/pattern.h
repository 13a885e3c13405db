// A simpler puzzle, whose distances bound those of the real one: only a few tiles are told apart,
// and only their moves count. So the distances for groups that share no tile can be added (Korf and
// Felner, 2002). The blank moves freely among the other tiles, so all that matters is which region
// of free cells it is in.

#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "plugins/sliding-tiles/board.h"
#include "puzzled/rules.h"

namespace puzzled::tiles {

// The bits that a cell's number takes.
inline int CellBits(Shape shape) { return shape.cells() <= 16 ? 4 : 5; }

// As a set of cells.
inline uint32_t LeftEdge(Shape shape) {
  return ((1U << shape.cells()) - 1) / ((1U << shape.width) - 1);
}

// The regions into which some taken cells cut the rest, numbered by their first cells.
class Regions {
 public:
  static constexpr int kMost = 8;

  Regions() = default;
  Regions(Shape shape, uint32_t taken) {
    const uint32_t all = (1U << shape.cells()) - 1;
    const uint32_t left_edge = LeftEdge(shape);
    uint32_t free = all & ~taken;
    for (int number = 0; free != 0; ++number) {
      uint32_t region = free & -free;
      for (uint32_t before = 0; region != before;) {
        before = region;
        region |= (region << 1 & ~left_edge) | (region & ~left_edge) >> 1 | region << shape.width |
                  region >> shape.width;
        region &= free;
      }
      cells_[number] = region;
      for (int bit = 0; bit < 3; ++bit) number_bits_[bit] |= (number >> bit & 1) != 0 ? region : 0;
      free ^= region;
    }
  }

  uint32_t Cells(uint64_t number) const { return cells_[number]; }
  uint64_t NumberAt(int cell) const {
    return (number_bits_[0] >> cell & 1) | (number_bits_[1] >> cell & 1) << 1 |
           (number_bits_[2] >> cell & 1) << 2;
  }

 private:
  std::array<uint32_t, kMost> cells_ = {};
  std::array<uint32_t, 3> number_bits_ = {};
};

class Pattern {
 public:
  static constexpr bool kReversible = true;
  static constexpr bool kUnusedRanks = true;  // Most put two tiles in one cell.
  using State =
      uint64_t;  // Each tile's cell, the first tile lowest; above them, the blank's region.

  // The tiles are known by their homes.
  Pattern(Shape shape, std::vector<int> homes, int blank_home)
      : shape_(shape), homes_(std::move(homes)), blank_home_(blank_home) {}

  // The number of ways to write the tiles' cells.
  uint64_t placements() const { return uint64_t{1} << CellBits(shape_) * homes_.size(); }

  State Start() const { return Goal(); }
  State Goal() const {
    State state = 0;
    uint32_t taken = 0;
    for (size_t i = 0; i < homes_.size(); ++i) {
      state |= static_cast<State>(homes_[i]) << CellBits(shape_) * i;
      taken |= 1U << homes_[i];
    }
    return state + Regions(shape_, taken).NumberAt(blank_home_) * placements();
  }

  // Each tile adds at most one region, on the boards that these are made for.
  uint64_t StateCount() const { return placements() * (homes_.size() + 1); }
  static uint64_t Rank(State state) { return state; }
  static State Unrank(uint64_t rank) { return rank; }

  class Mover {
   public:
    explicit Mover(const Pattern& pattern)
        : shape_(pattern.shape_),
          tiles_(static_cast<int>(pattern.homes_.size())),
          bits_(CellBits(shape_)) {
      if (bits_ > 4) return;
      known_.resize(1 << shape_.cells());
      numbers_.resize(known_.size());
      for (uint32_t taken = 0; taken < known_.size(); ++taken) {
        if (std::popcount(taken) != tiles_) continue;
        known_[taken] = Regions(shape_, taken);
        for (int cell = 0; cell < shape_.cells(); ++cell)
          numbers_[taken] |= known_[taken].NumberAt(cell) << 4 * cell;
      }
    }

    // Two loops over sets of moves, since one for each tile would keep the processor guessing.
    void operator()(State state, auto visit) const {
      std::array<uint8_t, kMostCells> shift_at;  // Of the tile in a cell, within the state.
      const int region_shift = bits_ * tiles_;
      uint32_t taken = 0;
      for (int shift = 0; shift < region_shift; shift += bits_) {
        const uint64_t cell = state >> shift & ((1 << bits_) - 1);
        shift_at[cell] = shift;
        taken |= 1U << cell;
      }
      const uint64_t region = state >> region_shift;
      const State placement = state ^ region << region_shift;
      const uint32_t blank =
          known_.empty() ? Regions(shape_, taken).Cells(region) : known_[taken].Cells(region);

      // The tiles in the cells `back` can move by -step, and those in `on` by +step.
      const auto slide = [&](uint32_t back, uint32_t on, int step) {
        for (uint64_t moves = (back & taken) | uint64_t{on & taken} << 32; moves != 0;
             moves &= moves - 1) {
          const int bit = std::countr_zero(moves), from = bit % 32,
                    to = from + (bit / 32 * 2 - 1) * step;
          const uint32_t after = taken ^ 1U << from ^ 1U << to;
          const uint64_t left_in = known_.empty() ? Regions(shape_, after).NumberAt(from)
                                                  : numbers_[after] >> 4 * from & 15;
          visit((placement ^ static_cast<State>(from ^ to) << shift_at[from]) |
                left_in << region_shift);
        }
      };
      slide(blank << shape_.width, blank >> shape_.width, shape_.width);
      slide(blank << 1 & ~left_edge_, (blank & ~left_edge_) >> 1, 1);
    }

   private:
    Shape shape_;
    int tiles_, bits_;
    uint32_t left_edge_ = LeftEdge(shape_);
    // By the taken cells, on small boards. The second has NumberAt for each cell, in four bits.
    std::vector<Regions> known_;
    std::vector<uint64_t> numbers_;
  };

  Mover RankMoves() const { return Mover(*this); }

 private:
  Shape shape_;
  std::vector<int> homes_;
  int blank_home_;
};

// Compact groups of the cells other than `blank_home`, which is in the top left quarter.
inline std::vector<std::vector<int>> GroupCells(Shape shape, int blank_home) {
  std::vector<std::vector<int>> groups;
  if (shape.width == 4 && shape.height == 4) {
    groups = {{1, 4, 5, 8, 9, 12}, {2, 3, 6, 7, 10, 11}, {13, 14, 15}};
  } else {
    // Along the longer side, a slice at a time.
    const size_t size = shape.cells() <= 16 ? 6 : 4;
    for (int i = 1; i < shape.cells(); ++i) {
      if (groups.empty() || groups.back().size() == size) groups.emplace_back();
      groups.back().push_back(
          shape.width <= shape.height ? i : i % shape.height * shape.width + i / shape.height);
    }
  }
  for (std::vector<int>& group : groups) std::replace(group.begin(), group.end(), blank_home, 0);
  return groups;
}

}  // namespace puzzled::tiles
