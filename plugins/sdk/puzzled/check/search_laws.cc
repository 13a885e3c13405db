#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/text.h"
#include "puzzled/check/laws.h"

namespace puzzled::internal {
namespace {

std::string Describe(Steps distance) {
  return distance == kNoPath ? "no solution" : Counted(distance, "step");
}

}  // namespace

Finding CheckStrategies(const Trial& trial) {
  // Where plain search stopped short, the strategies must still agree with each other.
  std::optional<Steps> expected = trial.graph.StartDistance();
  std::string witness = "plain breadth-first search";
  Finding finding = {.applies = false};
  for (const Strategy strategy : trial.solver.Info().strategies) {
    Budget budget = trial.make_budget();
    const SolveOptions options = {strategy, 10'000,
                                  [](auto /*move*/, const auto& /*state*/) { return true; }};
    const absl::StatusOr<Solution> solution = trial.solver.Solve(trial.arguments, options, budget);
    if (!solution.ok())
      return {.fault = absl::StrCat(Name(strategy), ": ", solution.status().message())};
    const Verdict verdict = solution->verdict;
    if (verdict.outcome == Verdict::kGaveUp || verdict.outcome == Verdict::kInapplicable) continue;
    const Steps found = verdict.outcome == Verdict::kSolved ? verdict.steps : kNoPath;
    if (!expected) {
      expected = found;
      witness = Name(strategy);
    } else if (found == *expected) {
      finding.applies = true;
    } else {
      return {.fault = absl::StrCat(Name(strategy), " finds ", Describe(found), ", but ", witness,
                                    " finds ", Describe(*expected))};
    }
  }
  return finding;
}

Finding CheckFormats(const Trial& trial) {
  Finding finding = {.applies = false};
  const std::vector<FormatInfo>& formats = trial.solver.Info().formats;
  for (size_t index = 0; index + 1 < formats.size(); ++index) {  // The last is `lines`.
    const FormatInfo& format = formats[index];
    const std::string written = trial.model.WriteCase(index);
    std::optional<absl::string_view> unread = written;
    Reader reader([&] { return std::exchange(unread, std::nullopt); });
    const absl::StatusOr<std::string> again = format.rewrite(reader);
    // A format need not hold every instance, such as one on another board: but it holds the
    // example.
    const bool is_example =
        trial.arguments ==
        ParseArguments(trial.solver.Info().example, trial.solver.Info().parameters).value();
    if (!again.ok() && !(is_example && index == 0)) continue;
    if (!again.ok() || *again != written) {
      return {.fault = absl::StrCat(format.name, " writes ", Quoted(written),
                                    again.ok() ? " and reads it as " : " and refuses it: ",
                                    again.ok() ? Quoted(*again) : again.status().message())};
    }
    finding.applies = true;
  }
  return finding;
}

}  // namespace puzzled::internal
