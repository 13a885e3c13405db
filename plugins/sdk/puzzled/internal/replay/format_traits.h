// How the SDK tells what a format of format.h has.

#pragma once

#include <concepts>
#include <string>
#include <utility>

#include "puzzled/format.h"
#include "puzzled/internal/replay/reader.h"
#include "puzzled/internal/rules/text_buffer.h"

namespace puzzled::internal {

// Writes a case's values, as Reader reads them.
class CaseWriter {
 public:
  void operator()(const auto&... fields) { (Write(fields), ...); }
  void EndLine() { gap_ = "\n"; }
  static void Refuse(const auto&... /*pieces*/) {}

  absl::string_view text() const { return out_.text(); }

 private:
  void Write(std::integral auto value) { Put(+value); }
  void Write(Square square) { Put(square.Text()); }
  void Write(const std::string& word) { Put(word); }

  // Characters make a row of a grid, so they touch.
  void Write(char character) {
    if (after_character_ && gap_ == " ") gap_ = "";
    Put(character);
    after_character_ = true;
  }

  void Put(const auto& piece) {
    out_(std::exchange(gap_, " "), piece);
    after_character_ = false;
  }

  TextBuffer out_;
  absl::string_view gap_ = "";
  bool after_character_ = false;
};

template <typename F, typename P>
concept Format =
    requires(CaseWriter& writer, Reader& values, Output& out, P& puzzle, const Answer& answer) {
      { F::kName } -> std::convertible_to<const char*>;
      { F::kSummary } -> std::convertible_to<const char*>;
      F::Case(values, puzzle);
      F::Case(writer, puzzle);
      F::Print(out, std::as_const(puzzle), answer);
    };

template <typename F>
constexpr Judge JudgeOf() {
  if constexpr (requires { F::kJudge; }) return F::kJudge;
  return {};
}

template <typename F, typename P>
concept HasTerminator = requires(const P& puzzle) {
  { F::IsTerminator(puzzle) } -> std::same_as<bool>;
};

template <typename F, typename P>
concept HasLimits = requires(Dice& dice, P& puzzle) { F::Randomize(dice, puzzle); };

template <typename F>
concept HasScan = requires(Words& words, Answer& answer) { F::Scan(words, answer); };

}  // namespace puzzled::internal
