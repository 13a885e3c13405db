// The parts of a board that never change, and where its blocks are.

#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace puzzled::klotski {

inline constexpr int kMaxSide = 10;
inline constexpr size_t kMaxBlocks = 32;

// Cells are numbered by rows. Each row ends in a wall, which is also what lies left of the next.
inline constexpr int kStride = kMaxSide + 1;
using Cells = __uint128_t;

// The top left cell of each block.
using Corners = std::array<uint8_t, kMaxBlocks>;

struct Block {
  Block(char its_letter, int across, int down) : letter(its_letter), width(across), height(down) {
    for (int row = 0; row < height; ++row) shape_ |= ((Cells{1} << width) - 1) << row * kStride;
  }

  Cells CellsAt(int corner) const { return shape_ << corner; }

  char letter;
  int width;
  int height;

 private:
  Cells shape_ = 0;
};

struct Tray {
  Cells Taken(const Corners& corners) const {
    Cells taken = walls;
    for (size_t index = 0; index < blocks.size(); ++index) {
      taken |= blocks[index].CellsAt(corners[index]);
    }
    return taken;
  }

  bool IsWall(int row, int column) const { return (walls >> (row * kStride + column) & 1) != 0; }

  // The rows, with slashes between them.
  std::string Text(const Corners& corners) const {
    std::string text;
    for (int row = 0; row < height; ++row) {
      if (row > 0) text += '/';
      for (int column = 0; column < width; ++column) text += IsWall(row, column) ? '#' : '.';
    }
    for (size_t index = 0; index < blocks.size(); ++index) {
      const Block& block = blocks[index];
      for (int row = 0; row < block.height; ++row) {
        const int first = (corners[index] / kStride + row) * (width + 1) + corners[index] % kStride;
        text.replace(first, block.width, block.width, block.letter);
      }
    }
    return text;
  }

  int width = 0;
  int height = 0;
  Cells walls = ~Cells{0};    // With all that is outside.
  std::vector<Block> blocks;  // The one that has to leave, and then the rest by their shapes.
  Corners start = {};
};

}  // namespace puzzled::klotski
