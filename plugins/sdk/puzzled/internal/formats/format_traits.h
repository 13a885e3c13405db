// How the SDK tells what a format of format.h has.

#pragma once

#include <concepts>
#include <string>
#include <utility>

#include "puzzled/format.h"
#include "puzzled/internal/formats/reader.h"
#include "puzzled/internal/rules/near_miss.h"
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
concept HasCase = requires(CaseWriter& writer, Reader& values, P& puzzle) {
  F::Case(values, puzzle);
  F::Case(writer, puzzle);
};

template <typename F, typename P>
concept HasReadAndWrite = requires(Reader& values, Output& out, P& puzzle) {
  { F::Read(values, puzzle) } -> std::same_as<bool>;
  F::Write(out, std::as_const(puzzle));
};

template <typename F, typename P>
concept Format = (HasCase<F, P> || HasReadAndWrite<F, P>) &&
                 requires(Output& out, const P& puzzle, const Answer& answer) {
                   { F::kName } -> std::convertible_to<const char*>;
                   { F::kSummary } -> std::convertible_to<const char*>;
                   F::Print(out, puzzle, answer);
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
concept HasOwnDice = requires(Dice& dice, P& puzzle) { F::Randomize(dice, puzzle); };

template <typename F>
concept HasScan = requires(Words& words, Answer& answer) { F::Scan(words, answer); };

template <typename F>
concept HasRespell =
    requires(std::string (*respell)(const std::string&)) { respell = &F::Respell; };

struct FormatNames {
  int Randomize, Scan, IsTerminator, Respell;
};

// As CheckRules.
template <typename F, typename P>
constexpr bool CheckFormat() {
  using Both = WithNames<F, FormatNames>;
  static_assert(Format<F, P>,
                "a format needs kName, kSummary, `static void Case(auto& values, Puzzle&)` and "
                "`static void Print(Output&, const Puzzle&, const Answer&)`; or in place of Case, "
                "`static bool Read(auto& values, Puzzle&)` and "
                "`static void Write(Output&, const Puzzle&)`");
  static_assert(
      HasOwnDice<F, P> || requires { &Both::Randomize; },
      "write `static void Randomize(Dice&, Puzzle&)`");
  static_assert(
      HasScan<F> || requires { &Both::Scan; }, "write `static void Scan(Words&, Answer&)`");
  static_assert(
      HasTerminator<F, P> || requires { &Both::IsTerminator; },
      "write `static bool IsTerminator(const Puzzle&)`");
  static_assert(
      HasRespell<F> || requires { &Both::Respell; },
      "write `static std::string Respell(const std::string&)`");
  static_assert(HasScan<F> || JudgeOf<F>().accepts == Judge::kOneAnswer,
                "a format that takes several answers needs `static void Scan(Words&, Answer&)`");
  static_assert(
      !HasCase<F, P> || HasTerminator<F, P> == (JudgeOf<F>().terminator[0] != '\0'),
      "a terminator takes both kJudge.terminator and `static bool IsTerminator(const Puzzle&)`");
  static_assert(HasCase<F, P> || !HasTerminator<F, P>,
                "IsTerminator goes with Case; have Read return false at the terminator");
  static_assert(!JudgeOf<F>().whole_lines || !JudgeOf<F>().counted,
                "a format with kJudge.whole_lines reads its own count, so it cannot be `counted`");
  return Format<F, P>;
}

}  // namespace puzzled::internal
