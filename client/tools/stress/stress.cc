// puzzle stress.

#include <algorithm>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/console.h"
#include "client/tools/judge_files.h"
#include "client/tools/save_file.h"
#include "client/tools/stress/tester.h"

namespace puzzled::client {
namespace {

// Feeds the program cases, in files that grow for as long as it is quick.
class Campaign {
 public:
  Campaign(Tester& tester, uint64_t seed) : tester_(tester), seed_(seed) {
    if (tester.format().max_cases() > 0)
      largest_file_ = std::min<size_t>(largest_file_, tester.format().max_cases());
  }

  const std::optional<Trial>& failure() const { return failure_; }
  const std::string& summary() const { return summary_; }

  // With no count, the random cases get a few seconds.
  absl::Status Run(std::optional<uint32_t> count) {
    const auto usual_deadline = [&] {
      return count ? kNoDeadline : Clock::now() + std::chrono::seconds(3);
    };
    RETURN_IF_ERROR(FeedBoundaries(usual_deadline()));
    if (failure_) return absl::OkStatus();

    constexpr uint32_t kFew = 10'000, kUsualCount = 20'000;
    ASSIGN_OR_RETURN(
        const Cases every,
        tester_.Sample(v1::SELECTION_EVERY, std::min(count.value_or(kFew), kFew), seed_));
    if (!every.empty()) {
      absl::StrAppend(&summary_, " and every one of the ", every.size(), " inputs");
      return Feed(every, kNoDeadline).status();
    }
    RETURN_IF_ERROR(FeedRandom(count.value_or(kUsualCount), usual_deadline()));
    if (failure_) return absl::OkStatus();

    ASSIGN_OR_RETURN(const Cases hard, tester_.Sample(v1::SELECTION_HARDEST, kAlways, seed_));
    absl::StrAppend(&summary_, " and ", Counted(hard.size(), "hard case"));
    return Feed(hard, kNoDeadline).status();
  }

 private:
  static constexpr auto kNoDeadline = Clock::time_point::max();
  static constexpr uint32_t kAtOnce = 2000;
  static constexpr uint32_t kAlways = 16;  // Cases of each kind that even a slow program gets.

  absl::Status FeedBoundaries(Clock::time_point deadline) {
    ASSIGN_OR_RETURN(const Cases cases, tester_.Sample(v1::SELECTION_BOUNDARY, kAtOnce, seed_));
    const auto largest = cases.end() - std::min<int>(kAlways, static_cast<int>(cases.size()));
    ASSIGN_OR_RETURN(const size_t first, Feed({cases.begin(), largest}, deadline));
    ASSIGN_OR_RETURN(const size_t last, Feed({largest, cases.end()}, kNoDeadline));
    summary_ = absl::StrCat(first + last < cases.size() ? absl::StrCat(first + last, " of ") : "",
                            Counted(cases.size(), "boundary case"));
    return absl::OkStatus();
  }

  absl::Status FeedRandom(uint32_t wanted, Clock::time_point deadline) {
    size_t passed = 0;
    for (uint64_t round = 0; !failure_ && passed < wanted && Clock::now() < deadline; ++round) {
      // Each round is smallest first, so they start short: a slow program must meet large cases
      // too.
      const auto size =
          static_cast<uint32_t>(std::min<size_t>({wanted - passed, kAtOnce, kAlways + passed}));
      ASSIGN_OR_RETURN(const Cases random,
                       tester_.Sample(v1::SELECTION_UNSPECIFIED, size, seed_ + (round << 32)));
      if (random.empty()) break;
      ASSIGN_OR_RETURN(const size_t more, Feed(random, round == 0 ? kNoDeadline : deadline));
      passed += more;
    }
    absl::StrAppend(&summary_, ", ", Counted(passed, "random case"));
    return absl::OkStatus();
  }

  // Returns how many passed.
  absl::StatusOr<size_t> Feed(const Cases& cases, Clock::time_point deadline) {
    size_t passed = 0;
    while (!failure_ && passed < cases.size() && Clock::now() < deadline) {
      ShowProgress(Counted(total_, "case") + " passed");
      const auto file =
          std::span(cases).subspan(passed, std::min(file_size_, cases.size() - passed));
      ASSIGN_OR_RETURN(const Trial trial,
                       tester_.Try({file.begin(), file.end()}, tester_.time_limit()));
      if (!trial.failed()) {
        passed += file.size();
        total_ += file.size();
        took_several_ |= file.size() > 1;
        const bool quick =
            trial.run.time<tester_.time_limit() / 8, slow = trial.run.time> tester_.time_limit() /
            2;
        file_size_ = std::clamp<size_t>(quick  ? 2 * file_size_
                                        : slow ? file_size_ / 2
                                               : file_size_,
                                        1, largest_file_);
      } else if (StopsAfterOneCase(trial)) {
        Tell(
            "puzzle: going on with one case a run, which is all that some judges of this format "
            "give");
        file_size_ = largest_file_ = 1;
      } else {
        ASSIGN_OR_RETURN(failure_, Shrink(tester_, trial));
        file_size_ = largest_file_ = std::max<size_t>(file.size() / 4, 1);
      }
    }
    return passed;
  }

  // If it fails for another reason, the cases will show that one at a time.
  bool StopsAfterOneCase(const Trial& trial) const {
    if (!tester_.format().one_case_suffices() || trial.cases.size() == 1 || took_several_)
      return false;
    return trial.run.end == client::Run::kCrashed ||
           (trial.difference && trial.difference->actual().empty());
  }

  Tester& tester_;
  const uint64_t seed_;
  size_t file_size_ = 1, largest_file_ = 1024;
  uint64_t total_ = 0;
  bool took_several_ = false;
  std::optional<Trial> failure_;
  std::string summary_;
};

std::string Indented(absl::string_view title, absl::string_view text) {
  constexpr size_t kMostLines = 12, kLongestLine = 200;
  std::string block = absl::StrCat(title, ":\n");
  size_t lines = 0;
  for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    if (++lines > kMostLines) return block + "  ...\n";
    absl::StrAppend(&block, "  ", Printable(line, kLongestLine), "\n");
  }
  return lines > 0 ? block : "";
}

absl::StatusOr<std::string> Explain(Connection& connection, const StressOptions& options,
                                    const Trial& failure) {
  const Run& run = failure.run;
  std::string text =
      failure.difference          ? ExplainDifference(*failure.difference)
      : run.end == Run::kCrashed  ? absl::StrCat("crash: the program ", run.exit, "\n")
      : run.end == Run::kTimedOut ? absl::StrCat("time-out: the program ran for over ",
                                                 FormatDuration(options.time_limit), "\n")
                                  : absl::StrCat("runaway output: the program printed over ",
                                                 FormatSize(run.output.size()), "\n");
  text += Indented("input", failure.input);
  if (!failure.difference) {
    v1::ReplayStart start = MakeStart(connection, options.solver, options.format, options.limits);
    start.set_explain(true);
    ASSIGN_OR_RETURN(const std::string explained, AnswersTo(connection, start, failure.input));
    absl::StrAppend(&text, Indented("expected, with a shortest path", explained),
                    Indented("its output", run.output));
  }
  text += Indented("its standard error", run.errors);
  if (failure.cases.size() > 1)
    text += "No case fails alone: is something left over from an earlier case?\n";
  return text;
}

// Under the first name that is free. Returns it, without the extension.
absl::StatusOr<std::string> Save(const StressOptions& options, const Trial& trial) {
  for (int number = 1;; ++number) {
    const std::string stem =
        std::filesystem::path(options.folder) / absl::StrCat(options.solver, "-failure-", number);
    std::error_code shows_in_save;
    if (std::filesystem::exists(stem + ".in", shows_in_save) ||
        std::filesystem::exists(stem + ".ans", shows_in_save))
      continue;
    RETURN_IF_ERROR(SaveFile(stem + ".in", trial.input, /*overwrite=*/false));
    RETURN_IF_ERROR(SaveFile(stem + ".ans", trial.answers, /*overwrite=*/false));
    return Printable(stem);
  }
}

}  // namespace

Ending Stress(const Target& target, const StressOptions& options) {
  if (options.command.empty())
    return absl::InvalidArgumentError(
        "name the program after --, as in: puzzle stress SOLVER -- ./a.out");
  static auto* const kContestant = new Contestant(options.command);
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, options.solver));
  kContestant->SpareChildren();
  ASSIGN_OR_RETURN(v1::Format format, FindFormat(connection, options.solver, options.format));
  const uint64_t seed = ChooseSeed(options.seed);
  Tester tester(connection, *kContestant, options, std::move(format));
  Campaign campaign(tester, seed);
  RETURN_IF_ERROR(campaign.Run(options.count));
  if (!campaign.failure()) {
    RETURN_IF_ERROR(Print(absl::StrCat("passed ", campaign.summary(), " (seed ", seed, ")\n")));
    return ExitStatus::kDone;
  }
  ASSIGN_OR_RETURN(const std::string explanation,
                   Explain(connection, options, *campaign.failure()));
  RETURN_IF_ERROR(Print(absl::StrCat(explanation, "seed: ", seed, "\n")));
  ASSIGN_OR_RETURN(const std::string stem, Save(options, *campaign.failure()));
  RETURN_IF_ERROR(Print(absl::StrCat("saved as ", stem, ".in and ", stem, ".ans\n")));
  return ExitStatus::kNo;
}

}  // namespace puzzled::client
