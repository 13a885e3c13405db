// Solves, counts and hints on the real puzzles in plain/. The tagged ones have the tag Symmetric.

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "tests/benchmarks/yardsticks.h"

namespace puzzled::testing {
namespace {

const Words kKlotski = {"tagged-klotski", "AXXBAXXBCEEDCFGDH..I"};
const Words kWater = {"tagged-water",
                      "FIHI LIDL ABHA ACFD EICH ECJB JBAL CKJK EFLD GKGH BKJG FEDG - -"};
const Words kRicochet = {"plain-ricochet", "0 15 240 255", "69"};
const Words kPeg = {"tagged-peg"};

// One command, on a daemon of its own, so that the worker's peak memory is that command's.
class Job {
 public:
  Job(const std::string& command, const Words& instance, const Words& flags = {})
      : solver_(instance[0]), words_(Words{command} + instance + flags) {}

  void Expect(const std::string& answer) const {
    const Finished finished = RunProgram(daemon_.Client(words_ + kOneThread));
    Require(finished.status == 0 && absl::StrContains(finished.out, answer), solver_ + answer);
  }

  double Time(const char* threads = "1") const {
    return TimeProgram(daemon_.Client(words_ + Words{"--threads", threads}));
  }

  void ReportTime(const std::string& what, int rounds, double target) const {
    const auto yardstick = [] { return Median({Hanoi12(), Hanoi12(), Hanoi12()}); };
    const Comparison times = Compare(rounds, [&] { return Time(); }, yardstick);
    ReportAtMost(what, times.ratio, target, DescribeTimes(times));
  }

  void ReportMemory(double target) const {
    ReportAtMost("  the worker's peak MiB", PeakMebibytes(daemon_, solver_), target);
  }

  void ReportSecondThread(int rounds) const {
    const Comparison times = Compare(rounds, [&] { return Time(); }, [&] { return Time("2"); });
    ReportAtLeast("  speed-up on two threads", times.ratio, 1.5,
                  absl::StrFormat("%s; two cores do %.2f times the work of one",
                                  DescribeTimes(times), TwoCoreGain()));
  }

 private:
  const std::string solver_;
  const Words words_;
  const Daemon daemon_{PlainFlags() + Words{"--timeout", "10m"}};
};

}  // namespace

void RealPuzzles() {
  const Job klotski("solve", kKlotski);
  klotski.Expect("\n116 steps");
  klotski.ReportTime("Klotski, 116 steps", 5, 0.5);
  Job("solve", kKlotski, {"--count"}).Expect("4112640000");

  const Job water("solve", kWater);
  water.Expect("\n41 steps");
  water.ReportTime("water sort, 41 steps", 5, 1.5);
  water.ReportMemory(32);
  const Job hint("hint", kWater);
  hint.Expect("41 steps to go");
  hint.ReportTime("a hint for it", 5, 3);
  hint.ReportMemory(64);
  const Job best_move("hint", kWater, {"--best-only"});
  best_move.Expect("41 steps to go");
  const Comparison times =
      Compare(5, [&] { return best_move.Time(); }, [&] { return water.Time(); });
  ReportAtMost("--best-only, over the solve", times.ratio, 1.2, DescribeTimes(times));

  const Job ricochet("solve", kRicochet);
  ricochet.Expect("\n17 steps");
  ricochet.ReportTime("Ricochet Robots with no tag, 17 steps", 5, 4);
  ricochet.ReportMemory(64);
  ricochet.ReportSecondThread(7);
}

void PegSolitaire() {
  const Job solve("solve", kPeg);
  solve.Expect("\n31 steps");
  solve.ReportTime("31 steps", 3, 32);
  solve.ReportMemory(400);
  solve.ReportSecondThread(3);

  const Job count("solve", kPeg, {"--count"});
  count.Expect("40861647040079968");
  count.ReportTime("its 40,861,647,040,079,968 solutions", 1, 80);
  count.ReportMemory(1024);
}

}  // namespace puzzled::testing
