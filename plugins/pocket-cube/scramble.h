// The parameter `scramble`: some turns of a solved cube, or a position.

#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "plugins/pocket-cube/stickers.h"
#include "plugins/reading/cube_stickers.h"
#include "plugins/reading/fault.h"
#include "puzzled/notation.h"
#include "puzzled/parameters.h"

namespace puzzled::cube {

struct Layers {
  size_t face;
  bool both;  // This cube has only two, so a wide turn is a rotation.
};

// For a name such as `R`, `Rw`, `r` or `x`.
inline std::optional<Layers> LayersCalled(absl::string_view name) {
  constexpr std::string_view kRotations = "yxz";
  const bool is_wide =
      name.size() == 2 && absl::ascii_isupper(name[0]) && absl::ConsumeSuffix(&name, "w");
  if (name.size() != 1) return std::nullopt;
  if (const size_t axis = kRotations.find(name[0]); axis != std::string_view::npos) {
    return Layers{axis, true};
  }
  const size_t face = kFaces.find(absl::ascii_toupper(name[0]));
  if (face == std::string_view::npos) return std::nullopt;
  return Layers{face, is_wide || absl::ascii_islower(name[0])};
}

inline bool IsTurn(absl::string_view name) { return LayersCalled(name).has_value(); }

// Where a place comes when the stickers are listed face by face.
inline size_t IndexByFaces(size_t place) {
  return reading::StickerIndex(
      absl::StrCat(std::string(1, kPlaces[place]), std::string(CornerOf(place))), 2);
}

// The stickers face by face, if the text lists them so, or corner by corner as a state's text does.
inline std::optional<std::string> ReadPosition(absl::string_view text) {
  const std::vector<absl::string_view> corners =
      absl::StrSplit(absl::StripAsciiWhitespace(text), ',');
  const auto is_corner = [](absl::string_view corner) {
    return corner.size() == 3 && std::ranges::all_of(corner, absl::ascii_isalpha);
  };
  if (corners.size() != 8 || !std::ranges::all_of(corners, is_corner)) {
    return reading::ReadStickers(text, 2, IsTurn);
  }
  std::string colours(kPlaces.size(), ' ');
  for (size_t place = 0; place < kPlaces.size(); ++place) {
    colours[IndexByFaces(place)] = corners[place / 3][place % 3];
  }
  return reading::CheckStickers(colours, 2);
}

inline absl::StatusOr<Stickers> AfterTurns(absl::string_view scramble) {
  const absl::StatusOr<std::vector<Turn>> turns =
      ParseTurns(scramble, IsTurn,
                 "a turn of U, D, L, R, F or B, such as R, R', R2 or Rw, or a rotation x, y or z");
  if (!turns.ok()) return turns.status();
  const auto has_one_of = [&](absl::string_view letters) {
    return std::ranges::any_of(*turns, [&](const Turn& turn) {
      return letters.find(turn.name[0]) != absl::string_view::npos;
    });
  };
  if (has_one_of("urfdlb") && !has_one_of("URFDLB")) {
    return Invalid(
        "in lower case these are wide turns, which only rotate this cube; write R for a face, or "
        "Rw for both layers");
  }

  Stickers stickers = Solved();
  for (const Turn& turn : *turns) {
    const Layers layers = LayersCalled(turn.name).value();
    const auto quarters = static_cast<size_t>(turn.amount & 3);
    stickers = Turned(stickers, layers.face, quarters);
    if (layers.both) stickers = Turned(stickers, (layers.face + 3) % 6, (4 - quarters) % 4);
  }
  return stickers;
}

inline absl::StatusOr<Stickers> Scrambled(absl::string_view scramble) {
  const auto position = reading::Catching([&] { return ReadPosition(scramble); });
  if (!position.ok()) return position.status();
  if (!position->has_value()) return AfterTurns(scramble);
  Stickers stickers;
  for (size_t place = 0; place < stickers.size(); ++place) {
    stickers[place] = (**position)[IndexByFaces(place)];
  }
  return stickers;
}

}  // namespace puzzled::cube
