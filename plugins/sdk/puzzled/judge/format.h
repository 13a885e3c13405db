// A judge format is a struct that says how one case and its answer are written:
//
//   struct Poj3278 {
//     static constexpr char kName[] = "poj3278";
//     static constexpr char kSummary[] = "N K, to the end of the file; prints the steps";
//
//     static void Case(auto& values, CatchThatCow& cow) { values(cow.from, cow.to); }
//     static void Print(Output& out, const CatchThatCow&, const Answer& answer) {
//       out(answer.steps, '\n');
//     }
//   };
//
// `Case` lists the fields in the file's order: integers, Squares written as `e2`, or Tokens. It may
// call `values.Refuse(message)`. It serves for writing a case too, where `values.EndLine()` breaks
// the line. The SDK does the reading, whatever the encoding or layout, and checks the case as it
// would any arguments.
//
// The rest is optional:
//
//   static constexpr Judge kJudge = {...};             how the judge frames cases and takes answers
//   static void Randomize(Dice&, Puzzle&);             a case within the judge's limits; see dice.h
//   static void Scan(Words&, Answer&);                 reads somebody's answer, as Print wrote it
//   static bool IsTerminator(const Puzzle&);           such a case ends the cases
//   static std::string Respell(const std::string&);    a state's text as the judge has it, for
//   witnesses

#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "puzzled/judge/output.h"
#include "puzzled/judge/reader.h"
#include "puzzled/judge/words.h"
#include "puzzled/rules.h"

namespace puzzled {

struct Answer {
  bool solved = false;
  Steps steps = kNoPath;
  std::vector<std::string> moves;   // Their names.
  std::vector<std::string> states;  // Their texts, from the start to the goal.
};

struct Judge {
  enum Prints { kSteps, kMoves, kStates };
  enum Accepts { kOneAnswer = 1, kAnyShortest, kAnyValid };  // As puzzled.v1.Accepts.

  bool counted = false;            // A file begins with the number of cases.
  const char* terminator = "";     // A line for which IsTerminator holds.
  uint32_t max_cases = 0;          // In one of the judge's files, if it says.
  bool one_case_suffices = false;  // Some of its judges give a single case.

  Prints prints = kSteps;        // What Print needs in its Answer, beside the steps.
  Accepts accepts = kOneAnswer;  // The other two need Scan.
  Steps hardest_case = std::numeric_limits<Steps>::max();    // None of its cases takes more steps.
  Steps longest_answer = std::numeric_limits<Steps>::max();  // For kAnyValid.
};

namespace internal {

// Writes a case's values, as Reader reads them.
struct CaseWriter {
  void operator()(const auto&... fields) { (Write(fields), ...); }
  void Write(std::integral auto value) { out(std::exchange(gap, " "), +value); }
  void Write(Square square) { out(std::exchange(gap, " "), square.Text()); }
  void Write(const Token& token) { out(std::exchange(gap, " "), token.text); }

  void EndLine() { gap = "\n"; }
  static void Refuse(const std::string& /*message*/) {}

  Output out;
  const char* gap = "";
};

}  // namespace internal

template <typename F, typename P>
concept Format = requires(internal::CaseWriter& writer, internal::Reader& values, Output& out,
                          P& puzzle, const Answer& answer) {
  { F::kName } -> std::convertible_to<const char*>;
  { F::kSummary } -> std::convertible_to<const char*>;
  F::Case(values, puzzle);
  F::Case(writer, puzzle);
  F::Print(out, std::as_const(puzzle), answer);
};

namespace internal {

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

}  // namespace internal
}  // namespace puzzled
