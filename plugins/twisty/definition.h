// A twisty puzzle as stickers. A piece with n orientations is n stickers in n places, so a move
// only rearranges labels.

#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "puzzled/picture.h"

namespace puzzled::twisty {

using Label = uint16_t;
using Stickers = std::vector<Label>;  // By place.

// For each place, the place that its label comes from.
using Shuffle = std::vector<uint16_t>;

inline constexpr size_t kMaxStickers = 16'384;
inline constexpr size_t kMaxMoves = 2048;  // With all their powers.

inline Shuffle NoShuffle(size_t places) {
  Shuffle shuffle(places);
  std::iota(shuffle.begin(), shuffle.end(), 0);
  return shuffle;
}

// Given a shuffle in place of stickers, it gives the one that does the first and then the second.
inline Stickers Shuffled(const Stickers& stickers, const Shuffle& shuffle) {
  Stickers result(shuffle.size());
  for (size_t place = 0; place < shuffle.size(); ++place) result[place] = stickers[shuffle[place]];
  return result;
}

// The shuffle done 0, 1, 2, ... times, for as long as they differ. Empty if there are over
// `max_powers`.
inline std::vector<Shuffle> PowersOf(const Shuffle& shuffle, size_t max_powers) {
  std::vector<Shuffle> powers = {NoShuffle(shuffle.size())};
  for (Shuffle power = shuffle; power != powers[0]; power = Shuffled(power, shuffle)) {
    if (powers.size() >= max_powers) return {};
    powers.push_back(power);
  }
  return powers;
}

// Pieces that can take each other's slots.
struct Set {
  // The number of a piece that a file gives as `?`.
  static constexpr int kUnnumbered = 1000;

  size_t PlaceOf(size_t slot, size_t sticker = 0) const {
    return first_place + slot * orientations + sticker % orientations;
  }

  std::string name;
  size_t slots = 0;
  size_t orientations = 1;
  size_t first_place = 0;
  std::vector<int> solved = {};  // The piece in each slot, numbered from 1.

  // The labels of each piece's stickers. They are all alike if its orientation is ignored.
  std::map<int, std::vector<Label>> labels = {};
};

// A sticker that can be dragged to make a move, and its way in the net for one step of that move.
struct Handle {
  size_t place;
  Cell::Point way;
};

struct BaseMove {
  enum Kind {
    kMove,
    kAlias,     // For scrambles, as are rotations.
    kRotation,  // Of the whole puzzle.
  };

  const Shuffle& Power(int64_t amount) const {
    const int64_t order = std::ssize(powers);
    return powers[(amount % order + order) % order];
  }

  // Such as R, R2 and R'.
  std::string NameOf(size_t power) const {
    const size_t back = powers.size() - power;
    const size_t amount = std::min(power, back);
    return name + (amount > 1 ? std::to_string(amount) : "") + (back < power ? "'" : "");
  }

  std::string name;
  Kind kind;
  std::vector<Shuffle> powers;  // As from PowersOf.
  std::vector<Handle> handles = {};
};

// A label that may not be in any of some places.
struct Ban {
  size_t begin;
  size_t end;
  Label label;
};

struct Definition {
  const BaseMove* FindMove(absl::string_view name) const {
    const auto found = move_numbers.find(std::string(name));
    return found != move_numbers.end() ? &moves[found->second] : nullptr;
  }

  void AddMove(BaseMove move) {
    move_numbers[move.name] = moves.size();
    moves.push_back(std::move(move));
  }

  bool IsLegal(const Stickers& stickers) const {
    return std::ranges::none_of(bans, [&](const Ban& ban) {
      return std::count(stickers.data() + ban.begin, stickers.data() + ban.end, ban.label) > 0;
    });
  }

  std::vector<Set> sets;
  Stickers solved;
  std::vector<BaseMove> moves;
  std::map<std::string, size_t> move_numbers;
  std::vector<Ban> bans;
  std::vector<int64_t> banned;  // Their labels, each once.

  // By label: how a piece is written whose first place has that label.
  std::vector<std::string> spellings;

  // The rest is only for a definition that was made from its geometry.
  Picture net;                                // Solved, with a cell for each place.
  std::vector<Cell::Color> colors;            // By label.
  std::vector<std::optional<uint32_t>> rgbs;  // Likewise.
  std::vector<Shuffle> holds;                 // Every way to hold it. It is solved in any of them.
  size_t cube_side = 0;                       // 0 unless it is a cube whose layers turn.
};

}  // namespace puzzled::twisty
