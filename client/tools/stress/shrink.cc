// First the cases that are not needed go. Then the rolls behind the rest are moved towards 0.

#include "client/tools/stress/shrink.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "client/console.h"

namespace puzzled::client {
namespace {

using Rolls = std::vector<int64_t>;

// Nearer 0 than `roll`, boldest first.
Rolls SmallerThan(int64_t roll) {
  constexpr int64_t kSmallValues = 32;
  Rolls smaller;
  const int64_t sign = roll < 0 ? -1 : 1;
  for (int64_t small = 0; small < kSmallValues && sign * small != roll; ++small) {
    smaller.push_back(sign * small);
  }
  if (roll < 0 && roll > INT64_MIN) smaller.push_back(-roll);
  for (int64_t step = roll / 2; step != 0; step /= 2) smaller.push_back(roll - step);
  return smaller;
}

// Each differs in one roll, or in two that may depend on each other, or lacks one.
std::vector<Rolls> Neighbours(const Rolls& rolls) {
  std::vector<Rolls> neighbours = {rolls};
  for (int64_t& roll : neighbours[0]) roll /= 2;
  for (size_t i = 0; i < rolls.size(); ++i) {
    for (const int64_t smaller : SmallerThan(rolls[i])) {
      neighbours.push_back(rolls);
      neighbours.back()[i] = smaller;
    }
  }
  for (size_t i = 0; i < rolls.size(); ++i) {
    Rolls& shorter = neighbours.emplace_back(rolls);
    shorter.erase(shorter.begin() + static_cast<int>(i));
    for (size_t j = i + 1; j < std::min(rolls.size(), i + 3); ++j) {
      if (rolls[i] <= 0 || rolls[j] <= 0) continue;
      for (int64_t step = std::min(rolls[i], rolls[j]); step > 0; step /= 2) {
        Rolls& both = neighbours.emplace_back(rolls);
        both[i] -= step;
        both[j] -= step;
      }
    }
  }
  return neighbours;
}

class Shrinker {
 public:
  Shrinker(Tester& tester, const Trial& failure)
      : tester_(tester), best_(failure), timed_out_(failure.run.end == client::Run::kTimedOut) {}

  absl::StatusOr<std::optional<Trial>> Run() {
    Trial first = best_;
    RETURN_IF_ERROR(DropCases());
    if (timed_out_ && best_.cases.size() > 2) return std::nullopt;
    const Trial fewest = best_;
    for (size_t index = 0; index < best_.cases.size(); ++index) RETURN_IF_ERROR(ShrinkCase(index));
    RETURN_IF_ERROR(DropCases());
    best_.may_shrink_further = !timed_out_ && Clock::now() > deadline_;
    if (!timed_out_ || best_.input == first.input) return best_;

    // Those runs had less time than the program is allowed.
    for (const Trial* suspect : {&std::as_const(best_), &fewest}) {
      ASSIGN_OR_RETURN(Trial trial, tester_.Try(suspect->cases, tester_.time_limit()));
      if (trial.failed()) return trial;
      if (fewest.cases.size() == first.cases.size()) return first;
      if (fewest.input == best_.input) break;
    }
    return std::nullopt;
  }

 private:
  // Whether the program fails on `cases` in the same way. They are then the best.
  absl::StatusOr<bool> Improves(Cases cases) {
    ShowProgress(absl::StrCat("shrinking a failure: ", Counted(best_.cases.size(), "case")));
    ASSIGN_OR_RETURN(Trial trial,
                     tester_.Try(std::move(cases),
                                 timed_out_ ? tester_.ShortTimeLimit() : tester_.time_limit()));
    if (!trial.failed() || trial.run.end != best_.run.end) return false;
    best_ = std::move(trial);
    return true;
  }

  absl::Status DropCases() {
    // The case that was answered wrongly, alone; or else with those before it.
    const uint64_t number = best_.difference ? best_.difference->case_number() : 0;
    if (number > 0 && number <= best_.cases.size() && best_.cases.size() > 1) {
      const Cases before(best_.cases.begin(), best_.cases.begin() + static_cast<int>(number));
      ASSIGN_OR_RETURN(const bool alone, Improves({before.back()}));
      if (!alone) RETURN_IF_ERROR(Improves(before).status());
    }
    int chunk = static_cast<int>(best_.cases.size());
    while (chunk > 1) {
      chunk = (chunk + 1) / 2;
      RETURN_IF_ERROR(DropChunks(chunk));
    }
    return absl::OkStatus();
  }

  // Tries the file without each run of `chunk` cases in turn.
  absl::Status DropChunks(int chunk) {
    int first = 0;
    while (Clock::now() < drop_deadline_) {
      const int count = static_cast<int>(best_.cases.size());
      if (first >= count || chunk >= count) break;
      Cases rest = best_.cases;
      rest.erase(rest.begin() + first, rest.begin() + std::min(first + chunk, count));
      ASSIGN_OR_RETURN(const bool dropped, Improves(std::move(rest)));
      if (!dropped) first += chunk;
    }
    return absl::OkStatus();
  }

  absl::Status ShrinkCase(size_t index) {
    std::set<std::string> tried;
    bool improved = true;
    while (improved) {
      improved = false;
      const v1::TestCase old = best_.cases[index];
      for (const Rolls& rolls : Neighbours({old.rolls().begin(), old.rolls().end()})) {
        if (improved || Clock::now() > deadline_) break;
        ASSIGN_OR_RETURN(const Cases made, tester_.CaseFromRolls(rolls));
        if (made.empty() || !IsSmaller(made[0], old) || !tried.insert(made[0].text()).second) {
          continue;
        }
        Cases cases = best_.cases;
        cases[index] = made[0];
        ASSIGN_OR_RETURN(improved, Improves(std::move(cases)));
      }
    }
    return absl::OkStatus();
  }

  Tester& tester_;
  Trial best_;
  const bool timed_out_;
  const Clock::time_point deadline_ = Clock::now() + std::chrono::seconds(timed_out_ ? 3 : 8);
  const Clock::time_point drop_deadline_ = Clock::now() + std::chrono::seconds(timed_out_ ? 5 : 60);
};

}  // namespace

absl::StatusOr<std::optional<Trial>> Shrink(Tester& tester, const Trial& failure) {
  return Shrinker(tester, failure).Run();
}

}  // namespace puzzled::client
