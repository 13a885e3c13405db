// A position as text and as a picture.

#pragma once

#include <algorithm>
#include <string>

#include "plugins/twisty/definition.h"
#include "plugins/twisty/moves.h"

namespace puzzled::twisty {

inline bool HasNet(const Definition& definition) { return !definition.net.cells.empty(); }

// The stickers of each face; or for each set, the piece in each slot and any twist, as in `3+1`.
inline std::string TextOf(const Stickers& stickers, const Definition& definition) {
  std::string text;
  for (const Set& set : definition.sets) {
    if (!text.empty()) text += " / ";
    for (size_t slot = 0; slot < set.slots; ++slot) {
      if (slot > 0 && !HasNet(definition)) text += ',';
      if (slot > 0 && HasNet(definition) && set.solved[slot] != set.solved[slot - 1]) text += ',';
      text += definition.spellings[stickers[set.PlaceOf(slot)]];
    }
  }
  return text;
}

inline Picture DrawNet(const Stickers& stickers, const Definition& definition) {
  Picture picture = definition.net;
  for (size_t place = 0; place < stickers.size(); ++place) {
    picture.cells[place].label = definition.spellings[stickers[place]];
    picture.cells[place].color = definition.colors[stickers[place]];
    picture.cells[place].rgb = definition.rgbs[stickers[place]];
  }
  return picture;
}

// A half turn can be dragged either way.
inline void AimMove(const Move& move, Picture& net) {
  const int64_t order = std::ssize(move.base->powers);
  const int64_t power = move.shuffle - move.base->powers.data();
  for (const int64_t amount : {power, power - order}) {
    if (2 * std::abs(amount) > order) continue;
    const auto steps = static_cast<double>(amount);
    for (const auto& [place, way] : move.base->handles) {
      net.AddAim(
          {.move = move.name, .from = net.cells[place].id, .by = {way.x * steps, way.y * steps}});
    }
  }
}

// A file says nothing of shapes, so this has rows of slots. A piece is green where it belongs.
inline Picture DrawSets(const Stickers& stickers, const Stickers& goal,
                        const Definition& definition) {
  constexpr int64_t kMaxColumns = 12;
  Picture picture = {.width = 1, .height = 0, .goal = "Make every piece green."};
  for (const Set& set : definition.sets) {
    const auto slots = static_cast<int64_t>(set.slots);
    const int64_t row = std::min(slots, kMaxColumns);
    picture.Add({.y = picture.height, .width = row, .label = set.name, .kind = Cell::kText});
    for (int64_t slot = 0; slot < slots; ++slot) {
      const size_t place = set.PlaceOf(slot);
      picture.Add({.x = slot % row,
                   .y = picture.height + 1 + slot / row,
                   .label = definition.spellings[stickers[place]],
                   .color = stickers[place] == goal[place] ? Cell::kGreen : Cell::kNeutral});
    }
    picture.width = std::max(picture.width, row);
    picture.height += 1 + (slots + row - 1) / row;
  }
  return picture;
}

}  // namespace puzzled::twisty
