// Only a plugin can tell where a case begins. So each part is sent the file from its top, and
// passes over the cases before its own. Parts are made long enough for that to take little of their
// time.

#include "client/spread_replay.h"

#include <algorithm>
#include <atomic>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/expected_words.h"
#include "client/spread.h"
#include "common/features.h"
#include "common/status_macros.h"

namespace puzzled::client {
namespace {

using std::chrono::microseconds;
using std::chrono::milliseconds;

// A quicker case takes about as long to read as to answer.
constexpr microseconds kSlowCase(20);
constexpr milliseconds kFirstPatience(4);

// What a part's call has said, kept until its turn.
struct Recording {
  std::string output;
  std::vector<v1::CaseError> skipped;
  std::vector<v1::CaseResult> results;
  std::vector<v1::Note> notes;
  size_t bytes = 0;
  ReplayEnd end;
};

absl::StatusOr<Recording> Record(Connection& connection, const v1::ReplayStart& start,
                                 const InputFile& file, const std::stop_token& stop) {
  ASSIGN_OR_RETURN(InputFile input, file.OpenAgain());
  Recording recording;
  const auto keep_output = [&](absl::string_view output) {
    recording.output.append(output.data(), output.size());
    recording.bytes += output.size();
    return absl::OkStatus();
  };
  const auto keep_skipped = [&](const v1::CaseError& error) {
    recording.bytes += recording.skipped.emplace_back(error).SpaceUsedLong();
  };
  const auto keep_results = [&](std::span<const v1::CaseResult* const> results) {
    for (const v1::CaseResult* result : results) {
      recording.bytes += recording.results.emplace_back(*result).SpaceUsedLong();
    }
    return absl::OkStatus();
  };
  const ReplayJob job = {.start = start,
                         .input = input,
                         .on_output = keep_output,
                         .on_skipped = keep_skipped,
                         .on_results = keep_results,
                         .on_note = [&](const v1::Note& note) { recording.notes.push_back(note); },
                         .stop = stop};
  ASSIGN_OR_RETURN(recording.end, RunReplay(connection, job));
  return recording;
}

// Of one call.
class Pace {
 public:
  Pace(uint64_t first_case, Duration patience) : first_case_(first_case), patience_(patience) {}

  Duration elapsed() const { return Clock::now() - start_; }

  // Call it at each response. The time before the first may have gone on starting a worker, so it
  // counts only if it is long.
  bool IsSlow(uint64_t cases) {
    constexpr int kPatienceAtFirst = 20;
    const bool is_first = std::exchange(is_first_, false);
    const Duration wait = is_first ? kPatienceAtFirst * patience_ : patience_;
    if (elapsed() > std::max<Duration>(wait, kSlowCase * (cases - first_case_))) return true;
    if (is_first) start_ = Clock::now();
    return false;
  }

 private:
  const uint64_t first_case_;
  const Duration patience_;
  Clock::time_point start_ = Clock::now();
  bool is_first_ = true;
};

// How many cases to give a part, going by the last that has finished. Thread-safe.
class PartSize {
 public:
  uint32_t cases() const { return cases_; }

  // From an ordinary call. It errs on the small side.
  void Guess(uint64_t cases, Duration time) {
    const double rate = static_cast<double>(cases) / ToSeconds(time);
    cases_ = static_cast<uint32_t>(std::clamp(rate * kMinSeconds / 2, 1.0, 1e4));
  }

  void Learn(uint32_t cases, const Recording& recording) {
    constexpr double kTimesItsPassing = 10;
    constexpr double kMaxBytes = 2 << 20;
    constexpr double kMaxGrowth = 4;
    const auto seconds = [](const auto& time) { return ToSeconds(FromProto(time)); };
    const v1::ReplayResult& result = recording.end.result;
    const double wanted = std::max(kMinSeconds, kTimesItsPassing * seconds(result.passing_time()));
    const double by_time = wanted / std::max(seconds(result.answering_time()), 1e-6);
    const double by_bytes = kMaxBytes / static_cast<double>(recording.bytes + 1);
    cases_ =
        static_cast<uint32_t>(std::max(cases * std::min({by_time, by_bytes, kMaxGrowth}), 1.0));
  }

 private:
  static constexpr double kMinSeconds = 0.08;

  std::atomic<uint32_t> cases_ = 1;
};

// It takes turns: one call, as an ordinary replay makes, until that is found slow; and then parts,
// until they end the job or need one call to go on.
class SpreadReplay {
 public:
  SpreadReplay(Connection& connection, const ReplayJob& job) : connection_(connection), job_(job) {}

  absl::StatusOr<ReplayEnd> Run() {
    for (Duration patience = kFirstPatience; !has_ended_; patience *= 4) {
      RETURN_IF_ERROR(RunOneCall(patience));
      if (has_ended_) break;
      ASSIGN_OR_RETURN(const bool has_whole_file, job_.input.Gather());
      if (job_.answers != nullptr) RETURN_IF_ERROR(FindExpectedWords());
      if (has_whole_file) RETURN_IF_ERROR(RunParts());
    }
    return end_;
  }

 private:
  absl::Status RunOneCall(Duration patience) {
    v1::ReplayStart start = job_.start;
    start.set_first_case(answered_);
    if (expected_) start.mutable_compare()->set_words_to_skip(expected_->words_taken());
    Pace pace(answered_, patience);
    const auto is_slow = [&](uint64_t cases) {
      return pace.IsSlow(cases) && connection_.replicas() > 1 && job_.input.MayGather();
    };
    const ReplayJob job = {.start = start,
                           .input = job_.input,
                           .answers = job_.answers,
                           .on_output = job_.on_output,
                           .on_skipped = job_.on_skipped,
                           .on_progress = job_.on_progress,
                           .on_results = job_.on_results,
                           .on_note = [this](const v1::Note& note) { Tell(note); },
                           .breaks_off = is_slow,
                           .build = answered_ > 0 ? end_.build : ""};
    ASSIGN_OR_RETURN(ReplayEnd end, RunReplay(connection_, job));
    has_ended_ = !end.broken_off_at;
    size_.Guess(end.cases - answered_, pace.elapsed());
    answered_ = end.cases;
    end.status = Worse(end.status, end_.status);
    end_ = std::move(end);
    return absl::OkStatus();
  }

  absl::Status FindExpectedWords() {
    if (!expected_) {
      ASSIGN_OR_RETURN(expected_, ExpectedWords::Read(*job_.answers));
    }
    expected_->SkipTo(end_.broken_off_at.value().answers_offset());
    return absl::OkStatus();
  }

  absl::Status RunParts() {
    is_past_end_ = false;
    uint64_t next_case = answered_;
    return Spread(connection_, end_.threads, [&]() -> Part {
      if (is_past_end_) return nullptr;
      v1::ReplayStart start = job_.start;
      start.clear_compare();
      start.set_part(true);
      start.set_first_case(next_case);
      start.set_case_count(size_.cases());
      // The first may be the file's only case, which should have all the threads.
      if (has_had_part_) start.mutable_limits()->set_threads(1);
      has_had_part_ = true;
      next_case += start.case_count();
      return std::bind_front(&SpreadReplay::RunPart, this, std::move(start));
    });
  }

  absl::StatusOr<Delivery> RunPart(const v1::ReplayStart& start, const std::stop_token& stop) {
    ASSIGN_OR_RETURN(Recording recording, Record(connection_, start, job_.input, stop));
    if (recording.end.error || recording.end.result.complete()) {
      is_past_end_ = true;
    } else {
      size_.Learn(start.case_count(), recording);
    }
    const size_t bytes = recording.bytes;
    return Delivery{bytes, std::bind_front(&SpreadReplay::Deliver, this, std::move(recording))};
  }

  absl::StatusOr<bool> Deliver(const Recording& part) {
    if (part.end.build != end_.build) {
      return absl::DataLossError(absl::StrCat(job_.input.name(), ": ", kBuildsDiffer));
    }
    // Only the plugin can judge other words than its own.
    const bool is_plain = !part.end.error && part.skipped.empty();
    if (expected_ && !(is_plain && expected_->Take(part.output))) return false;
    RETURN_IF_ERROR(PassOn(part));
    answered_ = part.end.cases;
    end_.cases = answered_;
    end_.status = Worse(end_.status, part.end.status);
    end_.error = part.end.error;
    const bool is_last = part.end.error || part.end.result.complete();
    has_ended_ = is_last && !expected_;  // One more call finds any answers that are left over.
    return !is_last;
  }

  absl::Status PassOn(const Recording& part) {
    for (const v1::Note& note : part.notes) Tell(note);
    for (const v1::CaseError& error : part.skipped) job_.on_skipped(error);
    RETURN_IF_ERROR(job_.on_output(part.output));
    std::vector<const v1::CaseResult*> results;
    results.reserve(part.results.size());
    for (const v1::CaseResult& result : part.results) results.push_back(&result);
    RETURN_IF_ERROR(job_.on_results(results));
    v1::ReplayResponse progress;
    progress.set_cases(part.end.cases);
    job_.on_progress(progress);
    return absl::OkStatus();
  }

  // Each call has the notes on all that it has read.
  void Tell(const v1::Note& note) {
    if (told_.emplace(note.line(), note.message()).second) TellNote(note, job_.input);
  }

  Connection& connection_;
  const ReplayJob& job_;
  ReplayEnd end_;
  bool has_ended_ = false;
  uint64_t answered_ = 0;
  std::optional<ExpectedWords> expected_;
  std::set<std::pair<uint64_t, std::string>> told_;
  PartSize size_;
  bool has_had_part_ = false;
  std::atomic<bool> is_past_end_ = false;  // A part has met the end of the file, or an error.
};

}  // namespace

absl::StatusOr<ReplayEnd> RunReplayOnReplicas(Connection& connection, const v1::Solver& solver,
                                              const ReplayJob& job) {
  const bool explains_answers = job.answers != nullptr && job.start.explain();
  if (connection.is_private() || !HasFeature(solver, "parts") || explains_answers) {
    return RunReplay(connection, job);
  }
  return SpreadReplay(connection, job).Run();
}

}  // namespace puzzled::client
