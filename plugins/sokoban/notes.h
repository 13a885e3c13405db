#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace puzzled::sokoban {

// The text between two boards of a SOK file, or before the first, and the titles that it gives
// them.
//
// A `Title:` is a note on the board before it, unless that board has had one or it stands right
// above the next board. Failing that, a board's title is the last line of text before it.
class Notes {
 public:
  // The board before the notes, and whether its title came from a `Title:`.
  enum class BoardBefore { kNone, kWithoutKey, kWithKey };

  struct Titles {
    std::optional<std::string> before;  // For the board before, in place of the title that it has.
    std::string below;  // For the board before if it has none: a comment that touches only that.
    std::string after;
    bool after_has_key = false;  // That title came from a `Title:`.
  };

  // Blank lines too.
  void Add(absl::string_view line);

  Titles Settle(BoardBefore board_before, bool has_board_after) const;

 private:
  struct Key {
    std::string title;
    uint64_t paragraph;
    uint64_t text_line;
  };

  uint64_t paragraph_ = 0;  // The number of blank lines so far.
  uint64_t text_lines_ = 0;
  bool follows_blank_ = false;
  std::optional<Key> first_key_;
  std::optional<Key> last_key_;
  std::string title_line_;
  std::string comment_below_;
  bool title_must_be_alone_ = false;  // It touches the board before, and so may be a note on that.
};

}  // namespace puzzled::sokoban
