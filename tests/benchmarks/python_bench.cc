// Rules in Python: how soon an edit is answered, and how fast they are searched.

#include <sstream>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "tests/benchmarks/yardsticks.h"

namespace puzzled::testing {
namespace {

const std::string kPythonFolder = PUZZLED_PYTHON_BENCH;

void MeasureEdits(const std::string& rules) {
  const TemporaryFolder folder;
  const Daemon daemon({"--plugin-dir", folder.path()});
  std::vector<double> answered;
  std::vector<double> served;
  for (int edit = 0; edit < 9; ++edit) {
    const std::string summary = absl::StrCat("Edit ", edit);
    const Clock::time_point start = Clock::now();
    const std::string file =
        folder.Write("pancakes.puzzle.py", absl::StrReplaceAll(rules, {{"Sort a stack", summary}}));
    const auto is_served = [&] {
      return absl::StrContains(RunProgram(daemon.Client({"list"})).out, summary);
    };
    Require(Eventually(is_served), "the edit was not served");
    served.push_back(ToSeconds(Clock::now() - start));
    answered.push_back(TimeProgram(Puzzle({"solve", file, "3 1 4 2"})));
  }
  ReportAtMost("seconds from a saved file to its first answer", Median(answered), 0.3);
  ReportAtMost("seconds until a daemon serves it, at worst", std::ranges::max(served), 1);
}

void MeasureNinePancakes(const std::string& rules) {
  const TemporaryFolder folder;
  const std::string file = folder.Write("pancakes.puzzle.py", rules);
  const Words usual = {"env", "PYTHONPATH=" + BuildPath("lib/puzzled/python").string(),
                       "/usr/bin/python3", "-B", kPythonFolder + "/usual_search.py"};
  const Words explore = {"explore", file, "1 2 3 4 5 6 7 8 9"};
  const Comparison times =
      Compare(7, [&] { return TimeProgram(Puzzle(explore)); }, [&] { return TimeProgram(usual); });
  ReportAtMost("nine pancakes, over a dict and a deque", times.ratio, 0.7, DescribeTimes(times));

  int states = 0;
  double kibibytes = 0;
  std::istringstream(RunProgram(usual).out) >> states >> kibibytes;
  const Daemon daemon({"--plugin-dir", folder.path()});
  const Finished ours = RunProgram(daemon.Client({"explore", "pancakes", explore[2]}));
  Require(states == 362'880 && absl::StrContains(ours.out, "362880 states"), "nine pancakes");
  const double mebibytes = PeakMebibytes(daemon, "pancakes");
  ReportAtMost(
      "  the worker's peak memory, over that program's", 1024 * mebibytes / kibibytes, 0.5,
      absl::StrCat(std::lround(mebibytes), " MiB against ", std::lround(kibibytes / 1024)));
}

void MeasureTenPancakes(const std::string& rules) {
  const TemporaryFolder folder;
  const std::string file = folder.Write(
      "pancakes.py", absl::StrReplaceAll(rules, {{".plugin", ".plugin(permutes=True)"}}));
  const auto explore = [](const std::string& plugin) {
    return Puzzle({"explore", plugin, "1 2 3 4 5 6 7 8 9 10"});
  };
  Require(absl::StrContains(RunProgram(explore(file)).out, "3628800 states"), "ten pancakes");
  const Comparison times = Compare(
      7, [&] { return TimeProgram(explore(file)); },
      [&] { return TimeProgram(explore(Baseline("plain/tagged-pancakes.so"))); });
  ReportAtMost("ten with permutes: seconds more than in C++", times.ours - times.theirs, 0.3,
               DescribeTimes(times));
}

}  // namespace

void PythonRules() {
  const std::string rules = ReadFile(kPythonFolder + "/pancakes.py");
  MeasureEdits(rules);
  MeasureNinePancakes(rules);
  MeasureTenPancakes(rules);
}

}  // namespace puzzled::testing
