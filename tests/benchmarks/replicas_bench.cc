// One job on several daemons, each with one thread.

#include <list>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tests/benchmarks/yardsticks.h"

namespace puzzled::testing {
namespace {

class Fleet {
 public:
  Fleet(int count, const Words& flags) {
    for (int index = 0; index < count; ++index) {
      addresses_.push_back(daemons_.emplace_back(flags + kOneThread).address());
    }
  }

  // On the first `count` daemons.
  Words Command(int count, const Words& arguments) const {
    const std::string list = absl::StrJoin(addresses_.begin(), addresses_.begin() + count, ",");
    return Puzzle(Words{"--server", list} + arguments);
  }

  // The time on one, as ours, and on all.
  Comparison CompareWithOne(int rounds, const Words& arguments) const {
    const Words one = Command(1, arguments);
    const Words all = Command(static_cast<int>(addresses_.size()), arguments);
    const Finished expected = RunProgram(one);
    Require(expected.status == 0 && RunProgram(all) == expected, "the same output from replicas");
    return Compare(rounds, [&] { return TimeProgram(one); }, [&] { return TimeProgram(all); });
  }

 private:
  std::list<Daemon> daemons_;
  Words addresses_;
};

void MeasureTwo(const TemporaryFolder& folder) {
  const Fleet two(2, {});
  Report("what two cores do, over one", TwoCoreGain());
  if (const std::string boxoban = DataText("boxoban.txt"); !boxoban.empty()) {
    const Comparison times =
        two.CompareWithOne(3, {"replay", "sokoban", folder.Write("box", boxoban)});
    ReportAtLeast("Boxoban's 1,000: one daemon, over two", times.ratio, 1.7, DescribeTimes(times));
  }
  const Comparison levels =
      two.CompareWithOne(1, {"generate", "rush-hour", "--steps=20", "--count=200", "--seed=1"});
  ReportAtLeast("200 Rush Hour levels: likewise", levels.ratio, 1.7, DescribeTimes(levels));

  std::string tiny;
  for (int index = 0; index < 1'000'000; ++index) absl::StrAppend(&tiny, index % 100'000, " 7\n");
  const Comparison cases =
      two.CompareWithOne(15, {"replay", "catch-that-cow", folder.Write("tiny", tiny)});
  Report("a million tiny cases: likewise", cases.ratio, DescribeTimes(cases));
}

void MeasureSixteen(const TemporaryFolder& folder) {
  folder.Write("sleeper.puzzle.py", ReadFile(PUZZLED_SLEEPER));
  const Fleet sixteen(16, {"--plugin-dir", folder.path()});
  std::string sleepy;
  for (int index = 0; index < 640; ++index) absl::StrAppend(&sleepy, index, " 50\n");
  const Comparison cases =
      sixteen.CompareWithOne(1, {"replay", "sleeper", folder.Write("sleepy", sleepy)});
  Report("640 cases that sleep: one daemon, over 16", cases.ratio, DescribeTimes(cases));
  const Comparison levels = sixteen.CompareWithOne(
      1, {"generate", "sleeper", "milliseconds=50", "--count=640", "--seed=1"});
  Report("640 levels that sleep: likewise", levels.ratio, DescribeTimes(levels));
}

}  // namespace

void OneJobOnReplicas() {
  const TemporaryFolder folder;
  MeasureTwo(folder);
  MeasureSixteen(folder);
}

}  // namespace puzzled::testing
