// Best efforts on levels that are too hard to prove, each in 10 s on one thread.

#include <iostream>
#include <limits>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "common/units.h"
#include "tests/benchmarks/yardsticks.h"

namespace puzzled::testing {
namespace {

constexpr uint64_t kAnyLength = std::numeric_limits<uint64_t>::max();

// The moves of the best solution, which `verify` has replayed. The search is ended as soon as it
// has one of `enough` moves.
std::optional<Words> BestEffort(Daemon& daemon, v1::SolveRequest request, uint64_t enough) {
  request.set_best_effort(true);
  request.mutable_limits()->mutable_timeout()->set_seconds(10);
  request.mutable_limits()->set_threads(1);
  std::optional<Words> best;
  Words proved;
  const auto append = [](const auto& path, Words& moves) {
    for (const v1::Step& step : path) {
      if (!step.move().empty()) moves.push_back(step.move());
    }
  };
  const auto on_response = [&](const v1::SolveResponse& response) {
    append(response.path(), proved);
    if (response.result().has_steps()) best = proved;
    if (response.has_best()) append(response.best().path(), best.emplace());
    return best && best->size() <= enough ? absl::AbortedError("enough") : absl::OkStatus();
  };
  const absl::Status status = daemon.connection().Solve(request, on_response);
  Require(status.ok() || absl::IsAborted(status), status.ToString());
  if (!best) return std::nullopt;

  v1::VerifyRequest game;
  game.set_solver(request.solver());
  *game.mutable_arguments() = request.arguments();
  *game.mutable_limits()->mutable_timeout() = ToProto(std::chrono::milliseconds(200));
  game.mutable_moves()->Add(best->begin(), best->end());
  Require(daemon.connection().Verify(game).value().verdict() == v1::VERDICT_SOLVED, "verify");
  return best;
}

void RunFestival(const std::string& levels) {
  const char* const program = std::getenv("PUZZLED_FESTIVAL");
  if (program == nullptr) {
    std::cout << "  skipped: PUZZLED_FESTIVAL does not name Festival's program\n";
    return;
  }
  const TemporaryFolder folder;
  // Its own time limit is shared among eight methods, and one so short makes it fail.
  const Words command = {"timeout", "10", program,    folder.Write("levels.sok", levels),
                         "-cores",  "1",  "-out_dir", folder.path()};
  double solved = 0;
  const Clock::time_point start = Clock::now();
  for (size_t level = 1; level <= static_cast<size_t>(std::ranges::count(levels, ';')); ++level) {
    const Finished finished = RunProgram(command + Words{"-level", std::to_string(level)});
    solved += absl::StrContains(finished.out, "SOLVED!") ? 1 : 0;
  }
  Report("  by Festival", solved,
         absl::StrFormat("%.0f s in all", ToSeconds(Clock::now() - start)));
}

}  // namespace

void Flowit() {
  Daemon daemon(PlainFlags());
  const Clock::time_point start = Clock::now();
  Require(BestEffort(daemon, Request("plain-peg", {}), kAnyLength).has_value(), "peg solitaire");
  ReportAtMost("seconds for peg solitaire, with no tag", ToSeconds(Clock::now() - start), 10);

  std::ifstream rows = OpenData("flowit.tsv");
  std::string row;
  if (!std::getline(rows, row)) return;
  double answered = 0;
  double as_published = 0;
  while (std::getline(rows, row)) {
    const Words fields = absl::StrSplit(row, '\t');
    uint64_t published = 0;
    const bool is_published = absl::SimpleAtoi(fields.at(1), &published);
    const v1::SolveRequest request =
        Request("tagged-flowit", {{"colours", fields.at(2)}, {"pieces", fields.at(3)}});
    const std::optional<Words> moves =
        BestEffort(daemon, request, is_published ? published : kAnyLength);
    answered += moves ? 1 : 0;
    as_published += moves && is_published && moves->size() <= published ? 1 : 0;
  }
  ReportAtLeast("Flowit's levels answered", answered, 165);
  ReportAtLeast("  at the published length or better", as_published, 135);
}

void XSokoban() {
  const std::string levels = DataText("xsokoban.txt");
  if (levels.empty()) return;
  Daemon daemon;
  double answered = 0;
  std::string missed;
  const Clock::time_point start = Clock::now();
  for (const absl::string_view entry : absl::StrSplit(levels, ';', absl::SkipWhitespace())) {
    const Words parts = absl::StrSplit(entry, absl::MaxSplits('\n', 1));
    if (BestEffort(daemon, Request("sokoban", {{"level", parts.at(1)}}), kAnyLength)) {
      ++answered;
    } else {
      missed += parts[0];
    }
  }
  ReportAtLeast("levels answered", answered, 55,
                absl::StrFormat("%.0f s in all; not%s", ToSeconds(Clock::now() - start), missed));
  RunFestival(levels);
}

}  // namespace puzzled::testing
