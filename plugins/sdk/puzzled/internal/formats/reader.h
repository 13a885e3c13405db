#pragma once

#include <any>
#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "puzzled/internal/formats/headings.h"
#include "puzzled/internal/rules/codec.h"
#include "puzzled/square.h"

namespace puzzled {

class TextDecoder;

namespace internal {

struct InputError {
  uint64_t line = 0;
  std::string message;
};

// Reads the values of a judge file, however it was saved, as its blocks arrive. Blanks, line ends,
// commas, semicolons and quotes all separate values. It never waits for input beyond the end of the
// line that it is on, and holds little more than one block.
//
// The first error sticks, as a stream's does: after it, reads give nothing.
class Reader {
 public:
  // Waits for the file's next bytes; nullopt at its end.
  using Source = std::function<std::optional<absl::string_view>()>;

  // A file that is all in `bytes`, which must outlive the source.
  static Source SourceOf(absl::string_view bytes);

  // `keeps_tabs` is as in Judge.
  explicit Reader(Source source, bool keeps_tabs = false);
  ~Reader();

  // `catch_up` is called before each wait for the source. If it returns false, reading fails.
  void BeforeWaiting(std::function<bool()> catch_up) { catch_up_ = std::move(catch_up); }

  // Reads the next value into each field in turn.
  void operator()(auto&... fields) { (Read(fields), ...); }

  // For a format that finds fault with the values of the case.
  void Refuse(const auto&... pieces) { FailValue(group_line_, absl::StrCat(pieces...)); }

  // These are as format.h says. A line that is peeked at lasts until the reader is next used.
  bool ok() const { return !error_; }
  void Row(size_t width, std::string& cells);
  std::optional<absl::string_view> PeekLine();
  void NextLine();
  void EndRecord() {
    EndGroup();
    record_values_ = group_values_;
  }
  uint64_t line() const { return line_; }
  void BeginCase() { BeginCase(line_); }
  void BeginCase(uint64_t line) { group_line_ = line; }
  bool wants_titles() const { return wants_titles_; }
  void SetTitle(absl::string_view title) { title_ = std::string(title); }
  void RefuseFile(const auto&... pieces) { Fail(line_, absl::StrCat(pieces...)); }

  template <typename T>
  T& Kept(const auto&... arguments) {
    if (!kept_.has_value()) kept_ = std::make_shared<T>(arguments...);
    return *std::any_cast<std::shared_ptr<T>&>(kept_);
  }

  // Whether the format has kept something, which may hold cases that it has read ahead.
  bool has_kept() const { return kept_.has_value(); }

  void WantTitles() { wants_titles_ = true; }

  // Layout means nothing here.
  static void EndLine() {}

  // From now on, a value that is merely bad is passed over and is no error. TakeBadValue tells of
  // the first since it was last called.
  void TolerateBadValues() { tolerant_ = true; }
  std::optional<InputError> TakeBadValue() { return std::exchange(bad_value_, std::nullopt); }

  // The rest of the line, for formats that do their own splitting.
  std::string TakeLine();

  // Whether what comes next, which FindValue or FindText has found, is sure to be no heading.
  bool AtPlainValue() const { return IsDigit(at_[0]) || IsDigit(at_[1]); }

  // Passes over a heading, if one comes next. last_heading() is then its text.
  Heading TakeHeading();
  const std::string& last_heading() const { return last_heading_; }

  // While this is set, a line of words in place of the first value is passed over too.
  void set_may_have_caption(bool may) { may_have_caption_ = may; }

  // Remarks on what was passed over. Only the first hundred are kept.
  void AddNote(uint64_t line, std::string message);
  std::vector<InputError> TakeNotes() { return std::exchange(notes_, {}); }

  // That of the case just read, if it has one.
  std::string& title() { return title_; }

  // Moves to the next value. False if there is none, or after an error.
  bool FindValue() {
    while (true) {
      const char c = *at_;
      if (c > ';') return true;
      if (c == '\n') {
        ++line_;
      } else if (c != ' ' && !IsSeparator(c)) {
        return c != kEnd || FindValueInNextBlock();
      }
      ++at_;
    }
  }

  // As FindValue, but only blanks and line ends are passed over.
  bool FindText();

  // Brackets the values that belong together: one case, or the count. Begin where a value is.
  void BeginGroup() {
    group_line_ = line_;
    group_values_ = 0;
    record_values_ = 0;
  }
  void EndGroup() {
    if (doubt_) [[unlikely]] {
      ResolveDoubt();
    }
  }

  // Whether the value just read is the last on its line.
  bool AtEndOfLine();

  void Fail(uint64_t line, std::string message);
  // Adds a remark to the error, if there is one and it is not about the file's encoding.
  void ExplainError(absl::string_view remark);
  const std::optional<InputError>& error() const { return error_; }
  uint64_t group_line() const { return group_line_; }

 private:
  // Follows the text in the buffer. The decoder lets no such character through.
  static constexpr char kEnd = '\0';

  // A line such as "1,500", which is either two values or one with a thousands mark.
  struct Doubt {
    uint64_t line;
    int values;
    std::string text;
  };

  static bool IsSeparator(char c) {
    return c == ' ' || c == '\n' || c == '\t' || c == ',' || c == ';' || c == '"';
  }
  static bool IsDigit(char c) { return c >= '0' && c <= '9'; }

  template <std::integral T>
  void Read(T& field) {
    constexpr Bounds kBounds = Narrowed<T>({});
    const int64_t value = ReadInteger();
    if (value < kBounds.min || value > kBounds.max) [[unlikely]] {
      FailValue(line_, absl::StrCat(value, " is out of range"));
    }
    field = static_cast<T>(value);
  }

  void Read(Square& square) {
    if (!StartValue()) return;
    if (at_[0] >= 'a' && at_[0] <= 'z' && IsDigit(at_[1]) && (at_[2] == ' ' || at_[2] == '\n')) {
      square = {at_[0] - 'a' + 1, at_[1] - '0'};
      at_ += 2;
    } else {
      ReadUnusualSquare(square);
    }
  }

  void Read(std::string& word);
  void Read(char& character);

  int64_t ReadInteger() {
    constexpr int kSafeDigits = 18;
    if (!StartValue()) return 0;
    const char* const digits = at_ + (*at_ == '-' ? 1 : 0);
    const char* end = digits;
    uint64_t value = 0;
    for (; IsDigit(*end); ++end) value = value * 10 + (*end - '0');
    const auto size = end - digits;
    if (size == 0 || size > kSafeDigits || (*end != ' ' && *end != '\n') ||
        (*digits == '0' && size > 1)) [[unlikely]] {
      return ReadUnusualInteger();
    }
    const bool negative = digits != at_;
    at_ = end;
    return negative ? -static_cast<int64_t>(value) : static_cast<int64_t>(value);
  }

  bool StartValue() {
    if (!FindValue()) [[unlikely]] {
      FailInMidCase();
      return false;
    }
    ++group_values_;
    return true;
  }

  void FailValue(uint64_t line, std::string message, size_t unread = 0);
  void FailInMidCase();
  bool SkipCaption();
  bool FindValueInNextBlock();
  int64_t ReadUnusualInteger();
  void ReadUnusualSquare(Square& square);
  void CheckThousandsMarks(size_t token_size);
  void FailForThousandsMarks(uint64_t line, absl::string_view text);
  void ResolveDoubt();

  // Views that last until the next of these calls. They stop early past `max_size`.
  absl::string_view PeekLine(size_t max_size);
  std::optional<absl::string_view> PeekToken();

  absl::string_view Unread() const {
    return absl::string_view(buffer_).substr(at_ - buffer_.c_str());
  }

  // Adds text to the buffer. False if there is no more.
  bool Fill();

  Source source_;
  std::function<bool()> catch_up_;
  std::unique_ptr<TextDecoder> decoder_;
  bool source_ended_ = false;
  std::string buffer_;
  const char* at_ = buffer_.c_str();
  uint64_t line_ = 1;
  uint64_t group_line_ = 1;
  int group_values_ = 0;
  int record_values_ = 0;  // Those of the group that came before the record at hand.
  std::optional<Doubt> doubt_;
  std::optional<InputError> error_;
  bool tolerant_ = false;
  std::optional<InputError> bad_value_;
  bool may_have_caption_ = false;
  std::string last_heading_;
  std::string title_;
  bool wants_titles_ = false;
  std::any kept_;
  std::vector<InputError> notes_;
  int notes_made_ = 0;
};

}  // namespace internal
}  // namespace puzzled
