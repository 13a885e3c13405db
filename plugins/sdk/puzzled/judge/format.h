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
// `Case` lists the fields in the file's order: integers, or Squares written as `e2`. The SDK does
// the reading, whatever the encoding or layout, and checks the case as it would any arguments.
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

template <typename F, typename P>
concept Format = requires(internal::Reader& values, Output& out, P& puzzle, const Answer& answer) {
  { F::kName } -> std::convertible_to<const char*>;
  { F::kSummary } -> std::convertible_to<const char*>;
  F::Case(values, puzzle);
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

}  // namespace internal
}  // namespace puzzled
