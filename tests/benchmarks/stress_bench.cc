#include <algorithm>

#include "tests/benchmarks/measure.h"
#include "tests/solutions/mistakes.h"

namespace puzzled::testing {

void Stress() {
  const TemporaryFolder folder;
  for (const Mistake& mistake : kMistakes) {
    Duration worst{};
    for (const char* seed : {"1", "2", "3", "4", "5"}) {
      const Clock::time_point start = Clock::now();
      const Finished finished = RunProgram(Puzzle(
          {"stress", mistake.solver, "--format", mistake.format, "--seed", seed, "--out",
           folder.path(), "--", BuildPath("tests/contestant"), mistake.format, mistake.name}));
      worst = std::max(worst, Clock::now() - start);
      Require(finished.status == 1, mistake.name);
    }
    ReportAtMost(mistake.name, ToSeconds(worst), 10);
  }
}

}  // namespace puzzled::testing
