// A position or a move as twsearch writes it: for each set its name, a line of pieces and perhaps a
// line of orientations; and then `End`.

#pragma once

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "plugins/twisty/definition.h"
#include "plugins/twisty/lines.h"

namespace puzzled::twisty {

inline constexpr size_t kMaxSlots = 255;
inline constexpr int kIgnoredOrientation = -1;

// What a block says of one set.
struct SetLines {
  std::vector<int> pieces = {};  // From 1. Empty if the block leaves the set out.
  std::vector<int> orientations = {};
  size_t line = 0;  // Of the pieces, or of the block's end if there are none.
};

// The set of that name, by its number.
inline size_t FindSet(const std::vector<Set>& sets, absl::string_view name, const Lines& lines) {
  const auto found = std::ranges::find_if(sets, [&](const Set& set) { return set.name == name; });
  if (found == sets.end()) {
    lines.Refuse("the definition has no set called ", Quote(name));
  }
  return found - sets.begin();
}

class BlockReader {
 public:
  // The file numbers pieces from `first_piece`, which is 0 or 1.
  BlockReader(const std::vector<Set>& sets, int first_piece, Lines& lines)
      : sets_(sets), first_piece_(first_piece), lines_(lines), block_(sets.size()) {}

  // One for each set. Orientations that are left out are 0.
  std::vector<SetLines> Read() && {
    const size_t heading = lines_.number();
    while (true) {
      if (!lines_.Next()) reading::RefuseLine(heading, "this block has no End");
      const absl::string_view word = lines_.words()[0];
      if (word == "?" || absl::ascii_isdigit(word[0])) {
        ReadNumbers();
        continue;
      }
      if (set_ < sets_.size() && block_[set_].pieces.empty()) {
        lines_.Refuse("the set ", Quote(sets_[set_].name), " has no line of pieces");
      }
      if (lines_.words().size() > 1) lines_.Refuse("expected a set's name or End, alone");
      if (word == "End") break;
      set_ = FindSet(sets_, word, lines_);
      if (!block_[set_].pieces.empty()) lines_.Refuse("this block has ", Quote(word), " twice");
    }
    for (size_t set = 0; set < sets_.size(); ++set) {
      block_[set].orientations.resize(sets_[set].slots);
      if (block_[set].pieces.empty()) block_[set].line = lines_.number();
    }
    return std::move(block_);
  }

 private:
  void ReadNumbers() {
    if (set_ == sets_.size() || !block_[set_].orientations.empty()) {
      lines_.Refuse("expected a set's name or End, not numbers");
    }
    const Set& set = sets_[set_];
    if (lines_.words().size() != set.slots) {
      lines_.Refuse("the set ", Quote(set.name), " has ", set.slots, " pieces, not ",
                    lines_.words().size());
    }
    SetLines& read = block_[set_];
    const bool has_pieces = !read.pieces.empty();
    if (!has_pieces) read.line = lines_.number();
    for (size_t slot = 0; slot < set.slots; ++slot) {
      if (has_pieces) {
        read.orientations.push_back(OrientationAt(slot, set));
      } else {
        read.pieces.push_back(PieceAt(slot));
      }
    }
  }

  int PieceAt(size_t slot) const {
    if (lines_.words()[slot] == "?") return Set::kUnnumbered;
    return lines_.Number(slot, first_piece_, kMaxSlots, "a piece") + 1 - first_piece_;
  }

  int OrientationAt(size_t slot, const Set& set) const {
    if (lines_.words()[slot] == "?") return set.orientations > 1 ? kIgnoredOrientation : 0;
    return lines_.Number(slot, 0, set.orientations - 1, "an orientation");
  }

  const std::vector<Set>& sets_;
  const int first_piece_;
  Lines& lines_;
  std::vector<SetLines> block_;
  size_t set_ = sets_.size();  // The one being read, if any.
};

// The stickers of a position, which must have the pieces of the solved one.
inline Stickers StickersOf(const std::vector<SetLines>& block, const std::vector<Set>& sets) {
  Stickers stickers;
  for (size_t number = 0; number < sets.size(); ++number) {
    const Set& set = sets[number];
    const SetLines& given = block[number];
    const std::vector<int>& pieces = given.pieces.empty() ? set.solved : given.pieces;
    if (!std::ranges::is_permutation(pieces, set.solved)) {
      reading::RefuseLine(given.line, "these are not the pieces of the solved ", Quote(set.name));
    }
    for (size_t slot = 0; slot < set.slots; ++slot) {
      const std::vector<Label>& labels = set.labels.at(pieces[slot]);
      const int orientation = given.orientations[slot];
      if (orientation == kIgnoredOrientation && labels.front() != labels.back()) {
        reading::RefuseLine(given.line, "the orientation in slot ", slot + 1,
                            " is ?, but the solved state does not ignore that piece's");
      }
      for (size_t sticker = 0; sticker < labels.size(); ++sticker) {
        stickers.push_back(labels[(sticker + std::max(orientation, 0)) % labels.size()]);
      }
    }
  }
  return stickers;
}

// A `Move` block gives the change of orientation by the slot that a piece leaves, and a
// `MoveTransformation` by the slot that it comes to.
inline Shuffle ShuffleOf(const std::vector<SetLines>& block, const std::vector<Set>& sets,
                         bool twists_by_source) {
  Shuffle shuffle;
  for (size_t number = 0; number < sets.size(); ++number) {
    const Set& set = sets[number];
    const SetLines& given = block[number];
    std::vector<bool> used(set.slots);
    for (size_t slot = 0; slot < set.slots; ++slot) {
      const size_t source = given.pieces.empty() ? slot : given.pieces[slot] - 1;
      if (source >= set.slots || used[source]) {
        reading::RefuseLine(given.line, "a move must list each piece of ", Quote(set.name),
                            " once");
      }
      used[source] = true;
      const int twist = given.orientations[twists_by_source ? source : slot];
      if (twist == kIgnoredOrientation) {
        reading::RefuseLine(given.line, "a move cannot have ? among its orientations");
      }
      for (size_t sticker = 0; sticker < set.orientations; ++sticker) {
        shuffle.push_back(set.PlaceOf(source, sticker + twist));
      }
    }
  }
  return shuffle;
}

}  // namespace puzzled::twisty
