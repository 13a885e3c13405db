// A board that is changed in place, under a bound that a move updates with one look-up.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "plugins/sliding-tiles/board.h"
#include "plugins/sliding-tiles/pattern.h"
#include "puzzled/tables.h"

namespace puzzled::tiles {

// How a goal's tiles map onto tables. The board is mirrored so that the blank's home is in the top
// left quarter, which lets most goals share their tables. Where that home is on the diagonal of a
// square, the same tables also measure the transposed board, and the larger sum holds.
class Estimator {
 public:
  struct Place {
    uint8_t group = 0, shift = 0;
  };
  struct View {
    Tiles cell = {};                           // Where each cell is, as the tables see it.
    std::array<Place, kMostCells> place = {};  // Of each tile.
  };

  // With each tile alone in its group, which gives the Manhattan distance.
  Estimator(Shape shape, const Tiles& goal) : shape_(shape), goal_(goal) {
    const int blank = Find(goal, 0);
    const int width = shape.width;
    const bool flip_x = 2 * (blank % width) >= width;
    const bool flip_y = 2 * (blank / width) >= shape.height;
    for (int cell = 0; cell < shape.cells(); ++cell) {
      const int x = flip_x ? width - 1 - cell % width : cell % width;
      const int y = flip_y ? shape.height - 1 - cell / width : cell / width;
      views_[0].cell[cell] = y * width + x;
      views_[1].cell[cell] = x * width + y;
    }
    for (int home = 0; home < shape.cells(); ++home) {
      views_[0].place[goal[home]] = {static_cast<uint8_t>(home), 0};
      for (int cell = 0; cell < shape.cells(); ++cell)
        manhattan_[home][views_[0].cell[cell]] = shape.Apart(home, cell);
    }
  }

  // Changes nothing unless every table is given.
  void LoadTables(Tables& tables) {
    const int blank = Find(goal_, 0);
    const int blank_home = views_[0].cell[blank];
    const std::vector<std::vector<int>> groups = GroupCells(shape_, blank_home);
    std::vector<Table> loaded;
    std::array<Place, kMostCells> place_of_home = {};
    for (const std::vector<int>& homes : groups) {
      for (size_t i = 0; i < homes.size(); ++i) {
        place_of_home[homes[i]] = {static_cast<uint8_t>(loaded.size()),
                                   static_cast<uint8_t>(CellBits(shape_) * i)};
      }
      const Pattern pattern(shape_, homes, blank_home);
      const std::string key = absl::StrCat(shape_.width, "x", shape_.height, " ", blank_home, " ",
                                           absl::StrJoin(homes, ","));
      loaded.push_back(tables.Distances(key, pattern, pattern.placements()));
    }
    if (!tables.complete()) return;
    patterns_ = std::move(loaded);
    transposes_ = shape_.width == shape_.height && views_[1].cell[blank] == blank_home;
    for (int view = 0; view < (transposes_ ? 2 : 1); ++view) {
      for (int home = 0; home < shape_.cells(); ++home)
        views_[view].place[goal_[home]] = place_of_home[views_[view].cell[home]];
    }
  }

  Shape shape() const { return shape_; }
  bool transposes() const { return transposes_; }
  const View& view(int number) const { return views_[number]; }
  const uint8_t* table(int group) const {
    return patterns_.empty() ? manhattan_[group].data() : patterns_[group].data();
  }

 private:
  Shape shape_;
  Tiles goal_;
  std::array<View, 2> views_;
  bool transposes_ = false;
  std::array<Tiles, kMostCells> manhattan_ = {};
  std::vector<Table> patterns_;
};

class Walker {
 public:
  // `estimator` must outlive it.
  Walker(const Estimator& estimator, const Tiles& tiles)
      : tiles_(tiles), blank_(Find(tiles, 0)), transposes_(estimator.transposes()) {
    const Shape shape = estimator.shape();
    for (int cell = 0; cell < shape.cells(); ++cell) {
      for (int previous = 0; previous <= kMostCells; ++previous) {
        if (previous != kMostCells && shape.Apart(cell, previous) != 1) continue;
        Ways& ways = ways_[cell][previous];
        shape.ForEachNeighbour(cell, [&](int next, char /*way*/) {
          if (next != previous) ways.cells[ways.count++] = next;
        });
      }
    }
    for (int view = 0; view < (transposes_ ? 2 : 1); ++view)
      sums_[view].Measure(estimator, view, tiles);
  }

  const Tiles& state() const { return tiles_; }
  int bound() const { return std::max(sums_[0].total, sums_[1].total); }

  int Branch(int most, auto visit) {
    const int blank = blank_;
    const int previous = previous_;
    const Ways ways = ways_[blank][previous];
    // All the look-ups first, so that they wait for memory together.
    std::array<Change, 4> changes;
    for (int i = 0; i < ways.count; ++i)
      changes[i] = sums_[0].Try(tiles_[ways.cells[i]], ways.cells[i], blank);

    int cut = kNothingCut;
    for (int i = 0; i < ways.count; ++i) {
      const int to = ways.cells[i];
      const int tile = tiles_[to];
      Change& straight = changes[i];
      Change transposed = {};
      if (straight.total <= most && transposes_) transposed = sums_[1].Try(tile, to, blank);
      if (const int after = std::max(straight.total, transposed.total); after > most) {
        cut = std::min(cut, after);
        continue;
      }
      Slide(straight, transposed, blank, to, blank);
      const bool go_on = visit();
      Slide(straight, transposed, to, blank, previous);
      if (!go_on) break;
    }
    return cut;
  }

 private:
  struct Ways {
    std::array<uint8_t, 4> cells = {};
    int count = 0;
  };

  // One group after a move.
  struct Change {
    uint32_t group, index;
    int value, total;
  };

  // The groups' distances in one view.
  struct Sum {
    void Measure(const Estimator& estimator, int number, const Tiles& tiles) {
      view = estimator.view(number);
      for (int cell = 0; cell < estimator.shape().cells(); ++cell) {
        if (tiles[cell] == 0) continue;
        const Estimator::Place place = view.place[tiles[cell]];
        groups[place.group].table = estimator.table(place.group);
        groups[place.group].index |= view.cell[cell] << place.shift;
      }
      for (Group& group : groups) {
        if (group.table != nullptr) total += group.value = group.table[group.index];
      }
    }

    Change Try(int tile, int from, int to) const {
      const Estimator::Place place = view.place[tile];
      const Group& group = groups[place.group];
      const uint32_t index = group.index ^ (view.cell[from] ^ view.cell[to]) << place.shift;
      const int value = group.table[index];
      return {place.group, index, value, total - group.value + value};
    }

    // Makes the change, and turns it into the one that undoes it.
    void Swap(Change& change) {
      std::swap(groups[change.group].index, change.index);
      std::swap(groups[change.group].value, change.value);
      std::swap(total, change.total);
    }

    struct Group {
      const uint8_t* table = nullptr;
      uint32_t index = 0;
      int value = 0;
    };

    Estimator::View view;
    std::array<Group, kMostCells> groups;
    int total = 0;
  };

  void Slide(Change& straight, Change& transposed, int blank, int to, int previous) {
    tiles_[blank] = std::exchange(tiles_[to], 0);
    blank_ = to;
    previous_ = previous;
    sums_[0].Swap(straight);
    sums_[1].Swap(transposed);
  }

  Tiles tiles_;
  int blank_;
  int previous_ = kMostCells;  // Where the blank was; at first, nowhere.
  bool transposes_;
  std::array<Sum, 2> sums_;
  std::array<std::array<Ways, kMostCells + 1>, kMostCells>
      ways_;  // By the blank's cell and its last.
};

}  // namespace puzzled::tiles
