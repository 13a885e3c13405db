// The eight corners of a cube, and what turning a face does to them.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "absl/strings/string_view.h"

namespace puzzled::cube {

// Each corner's faces, clockwise from the top or bottom one.
inline constexpr std::array kCornerNames = {"URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DRB", "DBL"};

// Turning U, R or F leaves the last corner alone, so it fixes which way up the cube is.
inline constexpr int kAnchor = 7;

inline constexpr uint32_t kOrders = 5040, kTwists = 729;  // Of the other seven: 7! and 3^6.

// A position, or the turns that make it from a solved cube.
struct Corners {
  std::array<uint8_t, 8> piece = {0, 1, 2, 3, 4, 5, 6, 7};  // At each place.
  std::array<uint8_t, 8> twist = {};

  bool operator==(const Corners&) const = default;

  Corners Then(const Corners& turn, int times = 1) const {
    if (times == 0) return *this;
    Corners result;
    for (int place = 0; place < 8; ++place) {
      result.piece[place] = piece[turn.piece[place]];
      result.twist[place] = (twist[turn.piece[place]] + turn.twist[place]) % 3;
    }
    return result.Then(turn, times - 1);
  }

  // The home face of the sticker that is on the face kCornerNames[place][side].
  char Sticker(int place, int side) const {
    return kCornerNames[piece[place]][(side + 3 - twist[place]) % 3];
  }

  // Requires the anchor at home. The last twist follows from the others.
  uint32_t Rank() const {
    uint32_t order = 0, twists = 0;
    for (int place = 0; place < 7; ++place) {
      order = order * (7 - place) + std::count_if(&piece[place], &piece[7],
                                                  [&](int other) { return other < piece[place]; });
      if (place < 6) twists = twists * 3 + twist[place];
    }
    return order * kTwists + twists;
  }

  static Corners Unrank(uint32_t rank) {
    Corners corners;
    for (uint32_t place = 0, order = rank / kTwists, weight = kOrders; place < 7;
         ++place, order %= weight) {
      weight /= 7 - place;
      uint8_t* const here = &corners.piece[place];
      std::rotate(here, here + order / weight, here + order / weight + 1);
    }
    for (int place = 5; place >= 0; --place, rank /= 3) {
      corners.twist[place] = rank % 3;
      corners.twist[6] = (corners.twist[6] + 3 - rank % 3) % 3;
    }
    return corners;
  }
};

// A quarter turn clockwise of each face. Opposite faces are three apart.
inline constexpr absl::string_view kFaceNames = "URFDLB";
inline constexpr std::array<Corners, 6> kFaceTurns = {{
    {{3, 0, 1, 2, 4, 5, 6, 7}, {0, 0, 0, 0, 0, 0, 0, 0}},
    {{4, 1, 2, 0, 6, 5, 3, 7}, {2, 0, 0, 1, 1, 0, 2, 0}},
    {{1, 5, 2, 3, 0, 4, 6, 7}, {1, 2, 0, 0, 2, 1, 0, 0}},
    {{0, 1, 2, 3, 5, 7, 4, 6}, {0, 0, 0, 0, 0, 0, 0, 0}},
    {{0, 2, 7, 3, 4, 1, 6, 5}, {0, 1, 2, 0, 0, 2, 0, 1}},
    {{0, 1, 3, 6, 4, 5, 7, 2}, {0, 0, 1, 2, 0, 0, 1, 2}},
}};

// The same cube, held the same way, with its colours renamed so that the anchor is at home.
// Renaming them is rotating the solved cube that it was made from.
inline Corners Anchored(const Corners& corners) {
  static const std::vector<Corners> kRotations = [] {
    std::vector<Corners> rotations(1);
    for (size_t i = 0; i < rotations.size(); ++i) {
      for (const int face : {0, 1}) {
        const Corners next = rotations[i].Then(kFaceTurns[face]).Then(kFaceTurns[face + 3], 3);
        if (std::count(rotations.begin(), rotations.end(), next) == 0) rotations.push_back(next);
      }
    }
    return rotations;
  }();
  const auto rotation =
      std::find_if(kRotations.begin(), kRotations.end(), [&](const Corners& tried) {
        const int piece = corners.piece[kAnchor];
        return tried.piece[piece] == kAnchor &&
               (tried.twist[piece] + corners.twist[kAnchor]) % 3 == 0;
      });
  return rotation->Then(corners);
}

// U, R, F, then their inverses, then their half turns. A turn changes the order of the pieces and
// their twists independently, so two small tables give the next rank.
inline constexpr std::array kTurnNames = {"U", "R", "F", "U'", "R'", "F'", "U2", "R2", "F2"};

struct TurnTables {
  static const TurnTables& Get() {
    static const TurnTables kTables;
    return kTables;
  }

  std::array<std::array<uint32_t, 9>, kOrders> order;  // Already multiplied by kTwists.
  std::array<std::array<uint16_t, 9>, kTwists> twists;

 private:
  TurnTables() {
    for (uint32_t i = 0; i < kOrders; ++i) {
      const Corners before = Corners::Unrank(i * kTwists + i % kTwists);
      for (int turn = 0; turn < 9; ++turn) {
        const uint32_t after =
            before.Then(kFaceTurns[turn % 3], std::array{1, 3, 2}[turn / 3]).Rank();
        order[i][turn] = after - after % kTwists;
        twists[i % kTwists][turn] = after % kTwists;
      }
    }
  }
};

}  // namespace puzzled::cube
