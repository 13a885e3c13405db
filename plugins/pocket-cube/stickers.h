// The 24 stickers of a 2 by 2 by 2 cube, and what turning a face does to them.

#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace puzzled::cube {

// Opposite faces are three apart.
inline constexpr std::string_view kFaces = "URFDLB";

constexpr char Opposite(char face) { return kFaces[(kFaces.find(face) + 3) % 6]; }

// The face that each sticker is on, three for each corner, clockwise from the top or the bottom.
inline constexpr std::string_view kPlaces = "URFUFLULBUBRDFRDLFDRBDBL";

// The colour in each of those places, as the name of the face where it belongs.
using Stickers = std::array<char, 24>;

// For each place, the place that its sticker comes from.
using Shuffle = std::array<uint8_t, 24>;

constexpr Stickers Solved() {
  Stickers stickers = {};
  kPlaces.copy(stickers.data(), stickers.size());
  return stickers;
}

// The faces of the corner that a place is on.
constexpr std::string_view CornerOf(size_t place) { return kPlaces.substr(place - place % 3, 3); }

constexpr bool Touches(size_t place, char face) {
  return CornerOf(place).find(face) != std::string_view::npos;
}

// The face on the next side of a place's corner. With its own face, that tells the place.
constexpr char NextFace(size_t place) { return CornerOf(place)[(place + 1) % 3]; }

constexpr Shuffle MakeTurn(size_t face, size_t quarters) {
  // The neighbours of each face, clockwise.
  constexpr std::array<std::string_view, 6> kRings = {"FLBR", "UBDF", "URDL",
                                                      "FRBL", "UFDB", "ULDR"};
  const auto turned = [&](char side) {
    const size_t at = kRings[face].find(side);
    return at == std::string_view::npos ? side : kRings[face][(at + quarters) % 4];
  };
  Shuffle turn = {};
  for (size_t from = 0; from < turn.size(); ++from) {
    size_t to = from;
    if (Touches(from, kFaces[face])) {
      to = 0;
      while (kPlaces[to] != turned(kPlaces[from]) || NextFace(to) != turned(NextFace(from))) ++to;
    }
    turn[to] = from;
  }
  return turn;
}

// By the face, and by the number of quarter turns clockwise.
inline constexpr auto kTurns = [] {
  std::array<std::array<Shuffle, 4>, 6> turns = {};
  for (size_t face = 0; face < 6; ++face) {
    for (size_t quarters = 0; quarters < 4; ++quarters) {
      turns[face][quarters] = MakeTurn(face, quarters);
    }
  }
  return turns;
}();

inline Stickers Turned(const Stickers& stickers, size_t face, size_t quarters) {
  const Shuffle& turn = kTurns[face][quarters];
  Stickers turned;
  for (size_t place = 0; place < turn.size(); ++place) turned[place] = stickers[turn[place]];
  return turned;
}

// The same cube, held the same way, with its colours renamed so that the last corner looks as it
// does in `model`.
inline Stickers NamedLike(Stickers stickers, const Stickers& model) {
  std::array<char, 'Z'> names = {};
  for (size_t place = 21; place < 24; ++place) {
    names[stickers[place]] = model[place];
    names[Opposite(stickers[place])] = Opposite(model[place]);
  }
  for (char& colour : stickers) colour = names[colour];
  return stickers;
}

// With the last corner at home. Turning U, R or F leaves that corner alone, so it fixes which way
// up the cube is.
inline Stickers Anchored(const Stickers& stickers) { return NamedLike(stickers, Solved()); }

}  // namespace puzzled::cube
