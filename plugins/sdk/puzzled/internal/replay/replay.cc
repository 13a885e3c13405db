#include "puzzled/internal/replay/replay.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "common/status_macros.h"
#include "puzzled/internal/budget/set_up_guard.h"
#include "puzzled/internal/replay/batch.h"

namespace puzzled::internal {
namespace {

constexpr size_t kMaxBatchCases = 8192;

// No count of the best solutions comes of one that may not be the best.
CaseSearch SearchFor(const ReplayJob& job) {
  const SearchOptions options = job.sink.search_options();
  return {options,
          job.makes_best_effort && !options.counts_solutions ? &job.held.solver() : nullptr};
}

// A case is answered as soon as it is read, if that is quick or there is just one thread. Otherwise
// it starts a batch. The cases after it join the batch, which is answered when it is full or when
// the reader has to wait.
class Replayer {
 public:
  Replayer(const ReplayJob& job, Budget& budget)
      : job_(job),
        reader_(job.reader),
        budget_(budget),
        search_(SearchFor(job)),
        keeps_going_(job.keeps_going) {}

  absl::Status Run() {
    if (keeps_going_) reader_.TolerateBadValues();
    reader_.BeforeWaiting([this] { return AnswerBatch(); });
    const absl::Cleanup forget_this = [&] { reader_.BeforeWaiting(nullptr); };
    Cases cases(reader_, LayoutOf(job_.format));
    PassOverEarlierCases(cases);
    if (job_.resumption != Resumption::kNone) Resume(cases);
    while (going_ && BeginCase(cases)) {
      if (ReadCase(cases) && PrepareCase()) AnswerOrGather();
    }
    if (!AnswerBatch() || !reader_.error()) return fault_;
    job_.transcript.set_line(reader_.error()->line);
    return absl::InvalidArgumentError(reader_.error()->message);
  }

 private:
  bool BeginCase(Cases& cases) const { return cases_read_ < job_.end_case && cases.Begin(); }

  void PassOverEarlierCases(Cases& cases) {
    while (cases_read_ < job_.transcript.cases() && cases.Begin()) {
      budget_.BeginWork();
      ReadCase(cases);
    }
    if (job_.on_first_case) job_.on_first_case();
  }

  void Resume(Cases& cases) {
    if (job_.resumption == Resumption::kOneByOne) {
      AnswerOneByOne(cases);
    } else {
      SkipFatalCase(cases);
    }
    if (going_ && reader_.ok()) job_.transcript.Announce(reader_.line(), /*one_by_one=*/false);
  }

  // For as many cases as a lost worker can have held back: a block of answers, and a batch.
  void AnswerOneByOne(Cases& cases) {
    Transcript& transcript = job_.transcript;
    const uint64_t end = transcript.cases() + Transcript::kBlockSize / 2 + kMaxBatchCases;
    while (going_ && transcript.cases() < end && BeginCase(cases)) {
      budget_.BeginWork();
      transcript.Announce(reader_.line(), /*one_by_one=*/true);
      if (!ReadCase(cases)) continue;
      if (next_.line != transcript.line()) transcript.Announce(next_.line, /*one_by_one=*/true);
      if (!PrepareCase()) continue;
      if (!next_.bad && budget_.Tick()) SolveCase(next_, search_, budget_);
      Deliver(next_);
    }
  }

  void SkipFatalCase(Cases& cases) {
    while (BeginCase(cases)) {
      budget_.BeginWork();
      if (!ReadCase(cases)) continue;
      next_.bad = true;
      next_.fatal = true;
      Deliver(next_);
      next_.fatal = false;
      return;
    }
  }

  // Fills next_. False for the terminator, or if the reader has an error.
  bool ReadCase(Cases& cases) {
    const bool terminator = job_.format.read(reader_, job_.held, *next_.instance);
    if (!cases.End()) return false;
    next_.line = reader_.group_line();
    next_.bad = false;
    next_.best.reset();
    if (!reader_.title().empty() || !next_.title.empty()) [[unlikely]] {
      next_.title = std::exchange(reader_.title(), {});
    }
    if (keeps_going_) [[unlikely]] {
      if (std::optional<InputError> bad = reader_.TakeBadValue()) {
        // Unless the case ends with its line, the bad value may be a stray word that shifts the
        // rest.
        ++cases_read_;
        return MarkBad(*std::move(bad), job_.format.judge.whole_lines || reader_.AtEndOfLine());
      }
    }
    if (terminator) {
      cases.Terminate();
      return false;
    }
    ++cases_read_;
    return true;
  }

  // False if there is no more to do for next_.
  bool PrepareCase() {
    if (next_.bad) return true;
    budget_.BeginWork();
    absl::Status prepared;
    const auto prepare = [&] {
      prepared = holds_values_ ? CheckAndPrepare() : next_.instance->Prepare();
    };
    if (!set_up_.Run(prepare)) [[unlikely]] {
      DeliverStoppedCase();
      return false;
    }
    return prepared.ok() || MarkBad({next_.line, std::string(prepared.message())}, keeps_going_);
  }

  // The cases before it come first, and they have limits of their own.
  void DeliverStoppedCase() {
    const Budget::Stop stop = budget_.stop();
    budget_.Resume();
    if (!AnswerBatch()) return;
    job_.transcript.set_line(next_.line);
    budget_.BeginWork();
    budget_.Halt(stop);
    Deliver(next_);
  }

  absl::Status CheckAndPrepare() {
    RETURN_IF_ERROR(job_.held.CheckKept(*next_.instance));
    return next_.instance->Prepare();
  }

  // Returns `can_go_on`.
  bool MarkBad(InputError error, bool can_go_on) {
    if (!can_go_on) {
      reader_.Fail(error.line, std::move(error.message));
      return false;
    }
    next_.bad = true;
    next_.line = error.line;
    next_.fault = std::move(error.message);
    return true;
  }

  void AnswerOrGather() {
    if (batch_.empty() && SolveAtOnce()) {
      Deliver(next_);
      return;
    }
    batch_.push_back(std::exchange(next_, {job_.held.instance().Copy()}));
    if (IsBatchDue()) AnswerBatch();
  }

  // False if the case is left for a batch.
  bool SolveAtOnce() {
    job_.transcript.set_line(next_.line);
    if (next_.bad || !budget_.Tick()) return true;
    SearchResult result = next_.instance->LookUp(search_.options, budget_);
    if (result.outcome != SearchResult::kInapplicable) {
      RecordResult(next_, std::move(result), search_.options, budget_);
      return true;
    }
    if (budget_.limits().threads > 1) return false;
    SolveCase(next_, search_, budget_);
    return true;
  }

  bool IsBatchDue() {
    // Prepare may have made the cases large, and then it was slow too.
    constexpr auto kMaxGatheringTime = std::chrono::milliseconds(20);
    if (batch_.size() == kMaxBatchCases) return true;
    if (batch_.size() > 64 && batch_.size() % 64 != 0) return false;
    if (batch_.size() == 1) batch_began_ = Budget::Clock::now();
    return Budget::Clock::now() - batch_began_ > kMaxGatheringTime;
  }

  // Returns whether the replay goes on.
  bool AnswerBatch() {
    if (batch_.empty()) return going_;
    const auto begin = [&](const Case& due) { job_.transcript.set_line(due.line); };
    SolveBatch(batch_, search_, budget_, begin, [&](const Case& done) { return Deliver(done); });
    batch_.clear();
    going_ &= !budget_.stopped();
    return going_;
  }

  // Returns whether the replay goes on.
  bool Deliver(const Case& done) {
    if (!done.bad && !budget_.stopped()) [[likely]] {
      going_ = job_.sink.Take(done, budget_);
      if (!budget_.stopped()) return going_;
    }
    const bool may_skip = keeps_going_ || (job_.makes_best_effort && (!done.bad || done.fatal));
    going_ = may_skip && budget_.stop() != Budget::Stop::kCancelled;
    if (done.bad && !may_skip) fault_ = absl::InvalidArgumentError(done.fault);
    if (!going_) return false;
    job_.on_skipped(done);
    job_.sink.Skip(done, budget_);
    budget_.Resume();
    return true;
  }

  const ReplayJob& job_;
  Reader& reader_;
  Budget& budget_;
  const CaseSearch search_;
  const bool keeps_going_;
  const bool holds_values_ = !job_.held.names().empty();
  SetUpGuard set_up_{budget_};
  bool going_ = true;
  uint64_t cases_read_ = 0;
  absl::Status fault_;  // In a case that only its search showed to be bad.
  Case next_ = {job_.held.instance().Copy()};
  std::vector<Case> batch_;
  Budget::Clock::time_point batch_began_;
};

}  // namespace

Cases::Layout LayoutOf(const FormatInfo& format) {
  if (format.is_lines()) return Cases::kCaseALine;
  if (format.judge.whole_lines) return Cases::kWholeLines;
  return format.judge.counted ? Cases::kCountedValues : Cases::kValues;
}

absl::Status Replay(const ReplayJob& job, Budget& budget) {
  try {
    return Replayer(job, budget).Run();
  } catch (const Contradiction& contradiction) {
    return absl::InternalError(contradiction.what());
  }
}

}  // namespace puzzled::internal
