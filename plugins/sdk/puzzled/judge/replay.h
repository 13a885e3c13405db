// Answers the cases of a judge file, one after another.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "puzzled/internal/instance.h"
#include "puzzled/internal/name_moves.h"
#include "puzzled/judge/cases.h"
#include "puzzled/judge/format.h"
#include "puzzled/judge/transcript.h"
#include "puzzled/search/search.h"

namespace puzzled::internal {

// The format that every solver has.
struct LinesFormat {
  static constexpr char kName[] = "lines";
  static constexpr char kSummary[] =
      "one case a line, written as the arguments of solve; prints the steps, or -1 if unsolvable";

  template <typename P>
  static void Case(Reader& reader, P& puzzle) {
    const absl::StatusOr<Arguments> arguments =
        ParseArguments(reader.TakeLine(), ParametersOf<P>());
    const absl::Status status =
        arguments.ok() ? SetParameters(*arguments, puzzle) : arguments.status();
    if (!status.ok()) reader.Fail(reader.group_line(), std::string(status.message()));
  }

  static void Print(Output& out, const auto& /*puzzle*/, const Answer& answer) {
    out(answer.steps, '\n');
  }
};

// Solves cases and prints their answers in format F, reusing its buffers.
template <typename P, typename F>
class CaseSolver {
 public:
  // Prints nothing if the budget stops. An error is a fault in the rules.
  absl::Status Answer(const P& puzzle, Budget& budget, Output& out) {
    budget.StartCase();
    if (!budget.Tick()) return absl::OkStatus();
    path_.states.clear();
    Strategy strategy{};
    const Verdict verdict = Search(puzzle, budget, path_, strategy);
    if (verdict.outcome == Verdict::kGaveUp) return absl::OkStatus();
    answer_.solved = verdict.outcome == Verdict::kSolved;
    answer_.steps = answer_.solved ? verdict.steps : kNoPath;
    if constexpr (kNeedsPath) {
      if (answer_.solved && path_.states.empty()) {
        budget.Halt(Budget::Stop::kMemory);
        return absl::OkStatus();
      }
      if (absl::Status status = DescribePath(puzzle); !status.ok()) return status;
    }
    F::Print(out, puzzle, answer_);
    return absl::OkStatus();
  }

 private:
  static constexpr bool kNeedsPath = PrintsMoves<F> || PrintsStates<F>;

  absl::Status DescribePath(const P& puzzle) {
    answer_.moves.clear();
    answer_.states.clear();
    return NameMoves(puzzle, path_.states, name_, [&](absl::string_view move, const auto& state) {
      if (PrintsMoves<F> && !move.empty()) answer_.moves.emplace_back(move);
      if constexpr (PrintsStates<F>) answer_.states.push_back(puzzle.Text(state));
      return true;
    });
  }

  Path<StateOf<P>> path_ = {kNeedsPath ? Path<StateOf<P>>::kAnyLength
                                       : Path<StateOf<P>>::kNotWanted};
  puzzled::Answer answer_;
  Output name_;
};

// Runs until the file ends, the reader has an error or the budget stops. An error here is a fault
// in the rules.
template <typename P, typename F>
absl::Status Replay(Reader& reader, Budget& budget, Transcript& transcript) {
  constexpr bool kByLine = std::same_as<F, LinesFormat>;
  CaseSolver<P, F> solver;
  Cases cases(reader, HasCount<F>);
  while (kByLine ? cases.BeginLine() : cases.Begin()) {
    P puzzle{};
    F::Case(reader, puzzle);
    if (!cases.End()) break;
    if constexpr (HasTerminator<F, P>) {
      if (F::IsTerminator(puzzle)) {
        cases.Terminate();
        break;
      }
    }
    if (const absl::Status valid = Validate(puzzle); !valid.ok()) [[unlikely]] {
      reader.Fail(reader.group_line(), std::string(valid.message()));
      break;
    }
    if (absl::Status status = solver.Answer(puzzle, budget, transcript.output());
        !status.ok() || budget.stopped()) [[unlikely]] {
      return status;
    }
    transcript.EndCase(reader.group_line());
  }
  return absl::OkStatus();
}

}  // namespace puzzled::internal
