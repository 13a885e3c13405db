#include "client/tools/stress/campaign.h"

#include <algorithm>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "client/console.h"
#include "client/tools/stress/shrink.h"

namespace puzzled::client {
namespace {

// Feeds the program cases, in files that grow for as long as it is quick.
class Campaign {
 public:
  Campaign(Tester& tester, uint64_t seed) : tester_(tester), seed_(seed) {
    if (tester.format().max_cases() > 0) {
      max_file_size_ = std::min<size_t>(max_file_size_, tester.format().max_cases());
    }
  }

  const std::optional<Trial>& failure() const { return failure_; }
  const std::string& summary() const { return summary_; }
  bool takes_only_one() const { return takes_only_one_; }

  absl::Status Run(std::optional<uint32_t> count) {
    const auto usual_deadline = [&] {
      return count ? kNoDeadline : Clock::now() + std::chrono::seconds(3);
    };
    RETURN_IF_ERROR(FeedBoundaries(
        std::clamp(count.value_or(kMaxRoundCases), kMinOfAKind, kMaxRoundCases), usual_deadline()));
    if (failure_) return absl::OkStatus();

    constexpr uint32_t kMaxToTryAll = 10'000;
    constexpr uint32_t kUsualCount = 20'000;
    ASSIGN_OR_RETURN(
        const Cases every,
        tester_.MakeCases(v1::CASE_KIND_EVERY, std::min(count.value_or(kMaxToTryAll), kMaxToTryAll),
                          seed_));
    if (!every.empty()) {
      summary_ += every.size() == 1
                      ? ", which is the only input that the solver can make"
                      : absl::StrCat(" and every one of the ", every.size(), " inputs");
      return Feed(every, kNoDeadline).status();
    }
    RETURN_IF_ERROR(FeedRandom(count.value_or(kUsualCount), usual_deadline()));
    if (failure_) return absl::OkStatus();

    ASSIGN_OR_RETURN(const Cases hard,
                     tester_.MakeCases(v1::CASE_KIND_HARDEST, kMinOfAKind, seed_));
    absl::StrAppend(&summary_, " and ", Counted(hard.size(), "hardest case"));
    return Feed(hard, kNoDeadline).status();
  }

 private:
  static constexpr auto kNoDeadline = Clock::time_point::max();
  static constexpr uint32_t kMaxRoundCases = 2000;
  static constexpr uint32_t kMinOfAKind = 16;  // Even for a slow program.

  absl::Status FeedBoundaries(uint32_t max_cases, Clock::time_point deadline) {
    ASSIGN_OR_RETURN(const Cases cases,
                     tester_.MakeCases(v1::CASE_KIND_BOUNDARY, max_cases, seed_));
    const auto largest = cases.end() - std::min<int>(kMinOfAKind, static_cast<int>(cases.size()));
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
      const auto size = static_cast<uint32_t>(
          std::min<size_t>({wanted - passed, kMaxRoundCases, kMinOfAKind + passed}));
      ASSIGN_OR_RETURN(const Cases random,
                       tester_.MakeCases(v1::CASE_KIND_RANDOM, size, seed_ + (round << 32)));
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
        took_several_ |= file.size() > 1 && !GivesOneAnswer(trial);
        if (trial.run.time < tester_.time_limit() / 8) file_size_ *= 2;
        if (trial.run.time > tester_.time_limit() / 2) file_size_ /= 2;
        file_size_ = std::clamp<size_t>(file_size_, 1, max_file_size_);
      } else if (StopsAfterOneCase(trial)) {
        takes_only_one_ = true;
        file_size_ = max_file_size_ = 1;
      } else {
        ASSIGN_OR_RETURN(failure_, Shrink(tester_, trial));
        file_size_ = max_file_size_ = std::max<size_t>(file.size() / 4, 1);
      }
    }
    return passed;
  }

  // The formats for which that matters have an answer on each line.
  static bool GivesOneAnswer(const Trial& trial) {
    return !absl::StrContains(absl::StripAsciiWhitespace(trial.run.output), '\n');
  }

  // A program for one case may stop after it, or may read on and be confused in any way. If it
  // fails for another reason, the cases will show that one at a time.
  bool StopsAfterOneCase(const Trial& trial) const {
    if (!tester_.format().one_case_suffices() || trial.cases.size() == 1 || took_several_) {
      return false;
    }
    return trial.run.end != client::Run::kFinished || GivesOneAnswer(trial);
  }

  Tester& tester_;
  const uint64_t seed_;
  size_t file_size_ = 1;
  size_t max_file_size_ = 1024;
  uint64_t total_ = 0;
  bool took_several_ = false;
  bool takes_only_one_ = false;
  std::optional<Trial> failure_;
  std::string summary_;
};

}  // namespace

absl::StatusOr<CampaignEnd> RunCampaign(Tester& tester, uint64_t seed,
                                        std::optional<uint32_t> count) {
  Campaign campaign(tester, seed);
  RETURN_IF_ERROR(campaign.Run(count));
  if (!campaign.failure() && campaign.takes_only_one()) {
    Warn(
        "the program was given one case a run, because it fails on more and some judges of this "
        "format give only one");
  }
  return CampaignEnd{campaign.failure(), campaign.summary()};
}

}  // namespace puzzled::client
