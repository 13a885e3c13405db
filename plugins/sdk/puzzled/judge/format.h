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
// call `values.Refuse(message)`, and it serves for writing a case too. The SDK does the reading,
// whatever the encoding or layout, and checks the case as it would any arguments.
//
// Cases run to the end of the file, unless the format has one of:
//
//   static constexpr bool kCounted = true;       the file begins with their number
//   static bool IsTerminator(const Puzzle&);     such a case ends them
//
// Print is given the moves and the states only if the format asks, with:
//
//   static constexpr bool kPrintsMoves = true;
//   static constexpr bool kPrintsStates = true;

#pragma once

#include <concepts>
#include <string>
#include <vector>

#include "puzzled/judge/output.h"
#include "puzzled/judge/reader.h"
#include "puzzled/rules.h"

namespace puzzled {

struct Answer {
  bool solved = false;
  Steps steps = kNoPath;
  std::vector<std::string> moves;   // Their names.
  std::vector<std::string> states;  // Their texts, from the start to the goal.
};

namespace internal {

// Writes a case's values, as Reader reads them.
struct CaseWriter {
  void operator()(const auto&... fields) { (Write(fields), ...); }
  void Write(std::integral auto value) { out(out.size() == 0 ? "" : " ", +value); }
  void Write(Square square) { out(out.size() == 0 ? "" : " ", square.Text()); }
  void Write(const Token& token) { out(out.size() == 0 ? "" : " ", token.text); }

  static void Refuse(const std::string& /*message*/) {}

  Output out;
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
concept HasCount = F::kCounted;

template <typename F, typename P>
concept HasTerminator = requires(const P& puzzle) {
  { F::IsTerminator(puzzle) } -> std::same_as<bool>;
};

template <typename F>
concept PrintsMoves = F::kPrintsMoves;

template <typename F>
concept PrintsStates = F::kPrintsStates;

// A file of one case.
template <typename F, typename P>
std::string CaseText(P puzzle) {
  CaseWriter writer;
  F::Case(writer, puzzle);
  return absl::StrCat(HasCount<F> ? "1\n" : "", writer.out.text(), "\n");
}

}  // namespace internal
}  // namespace puzzled
