// Answers the cases of a judge file, in order.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "puzzled/internal/replay/batch.h"
#include "puzzled/internal/replay/cases.h"
#include "puzzled/internal/replay/format_traits.h"
#include "puzzled/internal/replay/transcript.h"
#include "puzzled/internal/rules/instance.h"
#include "puzzled/internal/rules/name_moves.h"
#include "puzzled/internal/search/search.h"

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
    if (!status.ok()) reader.Refuse(status.message());
  }

  static void Print(Output& out, const auto& /*puzzle*/, const Answer& answer) {
    out(answer.steps, '\n');
  }
};

// Solves cases and prints their answers in format F, reusing its buffers.
template <typename P, typename F>
class CaseSolver {
 public:
  // Prints nothing if the budget stops. An error is a fault in the rules. Unless
  // `may_search`, it answers only what can be looked up, and is UNAVAILABLE otherwise.
  absl::Status Answer(const P& puzzle, bool may_search, Budget& budget, TextBuffer& out) {
    budget.StartCase();
    if (!budget.Tick()) return absl::OkStatus();
    path_.states.clear();
    Strategy strategy{};
    Verdict verdict = LookUp(puzzle, budget, path_, strategy);
    if (verdict.outcome == Verdict::kInapplicable) {
      if (!may_search) return absl::UnavailableError("");
      verdict = Search(puzzle, budget, path_, strategy);
    }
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
  static constexpr Judge kJudge = JudgeOf<F>();
  static constexpr bool kNeedsPath = kJudge.prints != Judge::kSteps;

  absl::Status DescribePath(const P& puzzle) {
    answer_.moves.clear();
    answer_.states.clear();
    return NameMoves(puzzle, path_.states, name_, [&](absl::string_view move, const auto& state) {
      if (kJudge.prints == Judge::kMoves && !move.empty()) answer_.moves.emplace_back(move);
      if constexpr (kJudge.prints == Judge::kStates) answer_.states.push_back(puzzle.Text(state));
      return true;
    });
  }

  Path<StateOf<P>> path_ = {kNeedsPath ? Path<StateOf<P>>::kAnyLength
                                       : Path<StateOf<P>>::kNotWanted};
  puzzled::Answer answer_;
  TextBuffer name_;
};

// With several threads, a case that needs a search starts a batch. The cases after it join the
// batch, which is answered when it is full or the reader has to wait.
template <typename P, typename F>
class Replayer {
 public:
  Replayer(Reader& reader, Budget& budget, Transcript& transcript)
      : reader_(reader), budget_(budget), transcript_(transcript) {}

  absl::Status Run() {
    reader_.BeforeWaiting([this] { return CatchUp(); });
    Cases cases(reader_, JudgeOf<F>().counted);
    while (std::same_as<F, LinesFormat> ? cases.BeginLine() : cases.Begin()) {
      P puzzle{};
      F::Case(reader_, puzzle);
      if (!cases.End()) break;
      if constexpr (HasTerminator<F, P>) {
        if (F::IsTerminator(puzzle)) {
          cases.Terminate();
          break;
        }
      }
      if (const absl::Status valid = Validate(puzzle); !valid.ok()) [[unlikely]] {
        reader_.Fail(reader_.group_line(), std::string(valid.message()));
        break;
      }
      if (!Take(puzzle)) break;
    }
    reader_.BeforeWaiting(nullptr);
    if (!CatchUp() || !reader_.error()) return status_;
    transcript_.set_line(reader_.error()->line);
    return absl::InvalidArgumentError(reader_.error()->message);
  }

 private:
  static constexpr size_t kLargestBatch = 8192;

  // These return whether to go on.
  bool Take(P& puzzle) {
    if (batch_.empty()) {
      transcript_.set_line(reader_.group_line());
      absl::Status status =
          solver_.Answer(puzzle, budget_.limits().threads == 1, budget_, transcript_.output());
      if (status.ok() && !budget_.stopped()) [[likely]] {
        transcript_.EndCase();
        return true;
      }
      if (!absl::IsUnavailable(status)) return status_ = std::move(status), false;
    }
    batch_.push_back(std::move(puzzle));
    lines_.push_back(reader_.group_line());
    // Prepare may have made them large, and then it was slow too.
    constexpr auto kLongestGathering = std::chrono::milliseconds(20);
    if (batch_.size() == 1) batch_began_ = Budget::Clock::now();
    const bool overdue = (batch_.size() < 64 || batch_.size() % 64 == 0) &&
                         Budget::Clock::now() - batch_began_ > kLongestGathering;
    return (batch_.size() < kLargestBatch && !overdue) || CatchUp();
  }

  bool CatchUp() {
    if (!batch_.empty()) {
      const auto make_answerer = [this]() -> AnswerCase {
        return [this, solver = CaseSolver<P, F>()](size_t index, Budget& budget,
                                                   TextBuffer& out) mutable {
          return solver.Answer(batch_[index], /*may_search=*/true, budget, out);
        };
      };
      status_ = AnswerBatch(lines_, make_answerer, budget_, transcript_);
      batch_.clear();
      lines_.clear();
    }
    return status_.ok() && !budget_.stopped();
  }

  Reader& reader_;
  Budget& budget_;
  Transcript& transcript_;
  CaseSolver<P, F> solver_;
  std::vector<P> batch_;
  std::vector<uint64_t> lines_;
  Budget::Clock::time_point batch_began_;
  absl::Status status_;
};

// Runs until the file ends, a case fails or the budget stops; the transcript has the line. Bad
// input is INVALID_ARGUMENT, and any other error is a fault in the rules.
template <typename P, typename F>
absl::Status Replay(Reader& reader, Budget& budget, Transcript& transcript) {
  return Replayer<P, F>(reader, budget, transcript).Run();
}

}  // namespace puzzled::internal
