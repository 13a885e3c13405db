// Numbers the boards of one parity with no gaps, and moves on those numbers.
//
// A rank is the blank's cell, and then the order of the tiles as they are read, as a Lehmer code:
// digit i counts the later tiles that are smaller than tile i. The last digit is always 0 and
// parity fixes the one before, so both are left out.

#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <vector>

#include "plugins/sliding-tiles/board.h"

namespace puzzled::tiles {

class Ranking {
 public:
  static constexpr int kMostRankedCells = 12;

  static bool Covers(Shape shape) {
    return shape.cells() <= kMostRankedCells && shape.width > 1 && shape.height > 1;
  }

  Ranking() = default;
  Ranking(Shape shape, int parity) : shape_(shape), parity_(parity), digits_(shape.cells() - 3) {
    weights_[digits_] = 1;
    for (int i = digits_ - 1; i >= 0; --i) weights_[i] = weights_[i + 1] * Radix(i);
  }

  uint32_t count() const { return orders() * shape_.cells(); }

  uint32_t Rank(const Tiles& tiles) const {
    Tiles read = tiles;
    const auto end = std::remove(read.begin(), read.begin() + shape_.cells(), 0);
    uint32_t rank = Find(tiles, 0);
    for (int i = 0; i < digits_; ++i) {
      rank = rank * Radix(i) +
             std::count_if(read.begin() + i, end, [&](int tile) { return tile < read[i]; });
    }
    return rank;
  }

  Tiles Unrank(uint32_t rank) const {
    const int blank = static_cast<int>(rank / orders());
    Tiles tiles = {};
    std::iota(tiles.begin(), tiles.begin() + shape_.cells() - 1, 1);
    for (int i = 0; i < digits_; ++i) {
      uint8_t* const chosen = &tiles[i + rank / weights_[i + 1] % Radix(i)];
      std::rotate(&tiles[i], chosen, chosen + 1);
    }
    const int row = shape_.width % 2 == 0 ? blank / shape_.width : 0;
    if ((DigitParity(rank % orders()) + row) % 2 != parity_)
      std::swap(tiles[digits_], tiles[digits_ + 1]);
    std::rotate(&tiles[blank], &tiles[shape_.cells() - 1], &tiles[shape_.cells()]);
    return tiles;
  }

  // A sideways move changes the blank alone. A vertical one takes a tile past the `width - 1` that
  // are read between, which changes only their digits, and in a way that only those digits decide:
  // so a small table gives the change of rank. Where they include the digit left out, parity
  // decides too.
  class Mover {
   public:
    explicit Mover(const Ranking& ranking)
        : orders_(ranking.orders()),
          split_(ranking.weights_[ranking.digits_ / 2]),
          cells_(ranking.shape_.cells()) {
      for (uint32_t low = 0; low < split_; ++low) low_parity_.push_back(ranking.DigitParity(low));
      for (uint32_t high = 0; high < orders_; high += split_)
        high_parity_.push_back(ranking.DigitParity(high));
      for (int blank = 0; blank < ranking.shape_.cells(); ++blank) {
        ranking.shape_.ForEachNeighbour(blank, [&](int to, char way) {
          if (way == 'L') cells_[blank].left = -orders_;
          if (way == 'R') cells_[blank].right = orders_;
          if (way == 'U' || way == 'D')
            cells_[blank].vertical.push_back(ranking.Tabulate(blank, to));
        });
      }
    }

    void operator()(uint64_t wide_rank, auto visit) const {
      const auto rank = static_cast<uint32_t>(wide_rank);
      const uint32_t order = rank % orders_;
      const Cell& cell = cells_[rank / orders_];
      visit(rank + cell.left);
      visit(rank + cell.right);
      for (const Window& window : cell.vertical) {
        uint32_t index = order / window.weight % window.values;
        if (window.needs_parity)
          index += window.values * (high_parity_[order / split_] ^ low_parity_[order % split_]);
        visit(rank + window.changes[index]);
      }
    }

   private:
    friend class Ranking;

    struct Window {
      uint32_t weight, values;
      bool needs_parity;
      std::vector<uint32_t> changes;
    };
    struct Cell {
      uint32_t left = 0, right = 0;
      std::vector<Window> vertical;
    };

    uint32_t orders_, split_;
    std::vector<uint8_t> low_parity_, high_parity_;
    std::vector<Cell> cells_;
  };

 private:
  int Radix(int digit) const { return shape_.cells() - 1 - digit; }
  uint32_t orders() const { return weights_[0]; }

  int DigitParity(uint32_t order) const {
    uint32_t sum = 0;
    for (int i = 0; i < digits_; ++i) sum += order / weights_[i + 1] % Radix(i);
    return static_cast<int>(sum % 2);
  }

  Mover::Window Tabulate(int blank, int to) const {
    const int first = std::min({blank, to, digits_});
    const int end = std::min(blank, to) + shape_.width;
    Mover::Window window = {weights_[std::min(end, digits_)], 0, end > digits_, {}};
    window.values = weights_[first] / window.weight;
    window.changes.resize(2 * window.values);
    // A 1 in the digit above the window gives the other parity.
    for (uint32_t value = 0; value < window.values * (window.needs_parity && first > 0 ? 2 : 1);
         ++value) {
      const uint32_t order = value * window.weight;
      const uint32_t rank = blank * orders() + order;
      Tiles tiles = Unrank(rank);
      std::swap(tiles[blank], tiles[to]);
      const int parity = window.needs_parity ? DigitParity(order) : 0;
      window.changes[parity * window.values + value % window.values] = Rank(tiles) - rank;
    }
    return window;
  }

  Shape shape_;
  int parity_ = 0;
  int digits_ = 0;
  std::array<uint32_t, kMostRankedCells> weights_ = {};  // weights_[i + 1] is the worth of digit i.
};

}  // namespace puzzled::tiles
