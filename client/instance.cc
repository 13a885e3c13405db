#include "client/instance.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/console.h"
#include "common/arguments.h"
#include "common/units.h"

namespace puzzled::client {

void SetDefaultTimeout(v1::Limits& limits) {
  if (FromProto(limits.timeout()) != Duration()) return;
  *limits.mutable_timeout() = ToProto(std::chrono::seconds(10));
}

std::string DescribeCount(const std::string& solutions) {
  return absl::StrCat(Printable(solutions),
                      solutions == "1" ? " best solution" : " best solutions");
}

void ReportBetter(const v1::Solution& solution) {
  Warn("found a solution of " + DescribeLength(solution));
}

std::string MoveWord(const v1::Step& step) { return Printable(QuoteIfSpaced(step.move())); }

std::string MovesLine(const v1::Solution& solution) {
  std::vector<std::string> words;
  for (const v1::Step& step : solution.path()) {
    if (!step.move().empty()) words.push_back(MoveWord(step));
  }
  if (solution.truncated()) words.emplace_back("...");
  return absl::StrJoin(words, " ");
}

std::string DescribeBest(const v1::Solution& best) {
  return absl::StrCat("the best solution found takes ", DescribeLength(best), ": ",
                      MovesLine(best));
}

const char* LimitName(v1::Limit limit) { return limit == v1::LIMIT_MEMORY ? "memory" : "time"; }

}  // namespace puzzled::client
