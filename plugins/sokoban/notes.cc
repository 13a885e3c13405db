#include "plugins/sokoban/notes.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace puzzled::sokoban {
namespace {

absl::string_view WithoutCommentMarks(absl::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(";#/ \t"), line.size()));
  return line.substr(0, line.find_last_not_of("# \t") + 1);
}

// Such as "Author: Name".
bool HasKey(absl::string_view line) {
  const size_t colon = line.find(':');
  return colon != absl::string_view::npos && absl::ascii_isalpha(line[0]) && line.find(' ') > colon;
}

// A short word such as "Dull" is sooner a title.
bool IsSolution(absl::string_view line) {
  constexpr size_t kMaxTitleLetters = 8;
  return line.find_first_not_of("lurdLURD0123456789() *[]") == absl::string_view::npos &&
         std::ranges::count_if(line, absl::ascii_isalpha) > static_cast<int64_t>(kMaxTitleLetters);
}

}  // namespace

void Notes::Add(absl::string_view line) {
  constexpr absl::string_view kTitleKey = "title:";
  line = absl::StripAsciiWhitespace(line);
  const bool follows_blank = std::exchange(follows_blank_, line.empty());
  if (line.empty()) ++paragraph_;
  const absl::string_view text = WithoutCommentMarks(line);
  if (text.empty() || absl::StartsWith(line, "::")) return;
  ++text_lines_;
  if (absl::StartsWithIgnoreCase(text, kTitleKey)) {
    const absl::string_view title = absl::StripAsciiWhitespace(text.substr(kTitleKey.size()));
    last_key_ = {std::string(title), paragraph_, text_lines_};
    if (!first_key_) first_key_ = last_key_;
  } else if (!HasKey(text) && !IsSolution(text)) {
    const bool is_comment = text.data() != line.data();
    if (is_comment && paragraph_ == 0 && text_lines_ == 1) comment_below_ = std::string(text);
    title_line_ = std::string(text);
    title_must_be_alone_ = !is_comment && !follows_blank && paragraph_ == 0;
  }
}

Notes::Titles Notes::Settle(BoardBefore board_before, bool has_board_after) const {
  const bool has_board_before = board_before != BoardBefore::kNone;
  const auto touches_after = [&](const Key& key) {
    return has_board_after && key.paragraph == paragraph_;
  };
  Titles titles;
  if (first_key_ && has_board_before) {
    const bool is_taken = board_before == BoardBefore::kWithKey;
    const bool is_note = first_key_->paragraph == 0 ? !(is_taken && touches_after(*first_key_))
                                                    : !is_taken && !touches_after(*first_key_);
    if (is_note) titles.before = first_key_->title;
  }
  if (!title_must_be_alone_ || text_lines_ == 1 || !has_board_before) titles.after = title_line_;
  if (paragraph_ > 0 || !has_board_after) titles.below = comment_below_;

  if (!last_key_) return titles;
  if (titles.before && last_key_->text_line == first_key_->text_line) return titles;
  // Before the first board, one that stands apart may be the whole collection's.
  titles.after_has_key =
      has_board_before || touches_after(*last_key_) || last_key_->text_line == text_lines_;
  if (titles.after_has_key || titles.after.empty()) titles.after = last_key_->title;
  return titles;
}

}  // namespace puzzled::sokoban
