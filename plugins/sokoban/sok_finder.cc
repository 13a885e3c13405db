// The SOK format, which includes plain XSB: boards, with any text between them.

#include <algorithm>
#include <memory>
#include <utility>

#include "absl/strings/str_split.h"
#include "plugins/sokoban/collection.h"
#include "plugins/sokoban/notes.h"

namespace puzzled::sokoban {
namespace {

constexpr char kBoardCharacters[] = "#@+$*.-_ \tWpPbB0123456789()|";

bool HasAnyOf(absl::string_view text, absl::string_view characters) {
  return text.find_first_of(characters) != absl::string_view::npos;
}

bool HasOnly(absl::string_view text, absl::string_view characters) {
  return text.find_first_not_of(characters) == absl::string_view::npos;
}

// Whether it has a word, or is a number in a box as `# 12 #` is.
bool IsProse(absl::string_view line) {
  constexpr int kMinLetters = 3;
  int letters = 0;
  for (const char c : line) {
    letters = absl::ascii_isalpha(c) || !absl::ascii_isascii(c) ? letters + 1 : 0;
    if (letters == kMinLetters) return !HasOnly(line, kBoardCharacters);
  }
  const std::vector<absl::string_view> words = absl::StrSplit(line, ' ', absl::SkipEmpty());
  return words.size() == 3 && HasOnly(words[0], "#") && reading::IsDigits(words[1]) &&
         HasOnly(words[2], "#");
}

bool IsBoxed(absl::string_view line) {
  return absl::StartsWith(line, "#") && absl::EndsWith(line, "#");
}

// A row with a slip in it counts too, so that it is refused, and does not pass for a comment.
bool IsRow(absl::string_view line, bool in_board) {
  if (line.empty()) return false;
  if (HasOnly(line, kBoardCharacters) && !absl::ascii_isdigit(line.back()) && !IsProse(line)) {
    return HasAnyOf(line, "#*$@") || absl::StrContains(line, in_board ? "W" : "WW");
  }
  if (!in_board && !absl::StrContains(line, '|')) return false;
  if (absl::StrContains(line, '$') && std::ranges::count(line, '#') >= 2) return true;
  return IsBoxed(line) && !IsProse(line);
}

// Rows of walls also frame headers and part levels. Those have nothing to play with.
bool IsBoard(const std::vector<std::string>& lines, bool touches_boxed_text) {
  const auto has_pieces = [](const std::string& line) {
    return HasAnyOf(line, HasOnly(line, kBoardCharacters) ? "@+$pPb" : "@+$");
  };
  if (std::ranges::any_of(lines, has_pieces)) return true;
  const auto has_wall = [](const std::string& line) { return absl::StrContains(line, '#'); };
  const auto is_frame = [&](const std::string& line) {
    return HasOnly(line, lines.size() < 3 ? "#-_ \t*" : "#-_ \t");
  };
  return !touches_boxed_text && std::ranges::any_of(lines, has_wall) &&
         !std::ranges::all_of(lines, is_frame);
}

class SokFinder final : public LevelFinder {
 public:
  explicit SokFinder(bool wants_titles) : wants_titles_(wants_titles) {}

  // The lines after `Comment:` are a comment only if `Comment-End:` closes them, so they are held.
  void Add(reading::Line line, std::deque<WrittenLevel>& found) override {
    constexpr size_t kMaxCommentLines = 1000;
    const absl::string_view text = absl::StripAsciiWhitespace(line.text);
    const auto starts = [&](absl::string_view key) {
      return absl::StartsWithIgnoreCase(text, key);
    };
    if (starts("comment-end") || starts("comment_end")) {
      held_.reset();
    } else if (starts("comment:")) {
      ReadHeld(found);
      Read(line, found);
      held_.emplace();
      first_held_ = line.number + 1;
    } else if (held_) {
      held_->emplace_back(line.text);
      if (held_->size() == kMaxCommentLines) ReadHeld(found);
    } else {
      Read(line, found);
    }
  }

  void End(std::deque<WrittenLevel>& found) override {
    ReadHeld(found);
    EndRows(/*before_boxed_text=*/false, found);
    GiveOutLast(/*has_board_after=*/false, found);
  }

 private:
  using BoardBefore = Notes::BoardBefore;

  void ReadHeld(std::deque<WrittenLevel>& found) {
    if (!held_) return;
    for (size_t index = 0; index < held_->size(); ++index) {
      Read({first_held_ + index, (*held_)[index]}, found);
    }
    held_.reset();
  }

  void Read(reading::Line line, std::deque<WrittenLevel>& found) {
    const absl::string_view text = absl::StripAsciiWhitespace(line.text);
    const bool in_board = !rows_.lines.empty();
    // A row of nothing but floor is one only if another row follows.
    if (in_board && !text.empty() && HasOnly(text, "-_ 0123456789|") && HasAnyOf(text, "-_") &&
        !absl::ascii_isdigit(text.back())) {
      floor_rows_.AddLine(line.text);
    } else if (IsRow(text, in_board)) {
      if (!in_board) rows_.line = line.number;
      for (const std::string& row : std::exchange(floor_rows_, {}).lines) rows_.AddLine(row);
      rows_.AddLine(line.text);
    } else {
      EndRows(IsBoxed(text), found);
      after_boxed_text_ = IsBoxed(text);
      notes_.Add(text);
    }
  }

  void EndRows(bool before_boxed_text, std::deque<WrittenLevel>& found) {
    WrittenLevel level = std::exchange(rows_, {});
    floor_rows_ = {};
    if (!IsBoard(level.lines, after_boxed_text_ || before_boxed_text)) return;
    if (!wants_titles_) return found.push_back(std::move(level));
    const Notes::Titles titles = GiveOutLast(/*has_board_after=*/true, found);
    level.title = titles.after;
    last_ = std::move(level);
    board_before_ = titles.after_has_key ? BoardBefore::kWithKey : BoardBefore::kWithoutKey;
  }

  Notes::Titles GiveOutLast(bool has_board_after, std::deque<WrittenLevel>& found) {
    Notes::Titles titles = std::exchange(notes_, {}).Settle(board_before_, has_board_after);
    if (!last_) return titles;
    if (titles.before) last_->title = *titles.before;
    if (last_->title.empty()) {
      last_->title = titles.below;
      if (titles.after == titles.below) titles.after.clear();
    }
    found.push_back(*std::exchange(last_, std::nullopt));
    return titles;
  }

  const bool wants_titles_;
  std::optional<std::vector<std::string>> held_;
  uint64_t first_held_ = 0;
  WrittenLevel rows_;  // They may turn out to be no board.
  WrittenLevel floor_rows_;
  bool after_boxed_text_ = false;
  Notes notes_;                       // Since the last board.
  std::optional<WrittenLevel> last_;  // It waits for its title.
  BoardBefore board_before_ = BoardBefore::kNone;
};

}  // namespace

std::unique_ptr<LevelFinder> MakeSokFinder(bool wants_titles) {
  return std::make_unique<SokFinder>(wants_titles);
}

}  // namespace puzzled::sokoban
