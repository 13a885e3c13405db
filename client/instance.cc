#include "client/instance.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "client/console.h"
#include "common/arguments.h"
#include "common/text_decoder.h"
#include "common/units.h"

namespace puzzled::client {

absl::StatusOr<std::string> PlainText(absl::string_view what, absl::string_view pasted) {
  std::string text;
  TextDecoder decoder;
  decoder.Decode(pasted, text);
  decoder.Finish(text);
  if (!decoder.fault().empty())
    return absl::InvalidArgumentError(absl::StrCat(what, ": ", decoder.fault()));
  std::replace(text.begin(), text.end(), TextDecoder::kTypesetSpace, ' ');
  return text;
}

absl::StatusOr<std::map<std::string, std::string>> NamedArguments(Connection& connection,
                                                                  const InstanceOptions& options) {
  ASSIGN_OR_RETURN(const v1::Solver solver, connection.DescribeSolver(options.solver));
  std::vector<std::string> parameters;
  for (const v1::Parameter& parameter : solver.parameters()) parameters.push_back(parameter.name());
  std::vector<std::string> words;
  for (const std::string& word : options.arguments) {
    ASSIGN_OR_RETURN(words.emplace_back(), PlainText(Quoted(word), word));
  }
  return NameArguments(words, parameters);
}

absl::Status RequireFeature(Connection& connection, const std::string& solver,
                            const std::string& feature) {
  ASSIGN_OR_RETURN(const v1::Solver described, connection.DescribeSolver(solver));
  if (absl::c_linear_search(described.features(), feature)) return absl::OkStatus();
  return absl::UnimplementedError(absl::StrCat(solver, " does not offer ", feature));
}

void SetDefaultTimeout(InstanceOptions& options) {
  if (FromProto(options.limits.timeout()) != Duration()) return;
  *options.limits.mutable_timeout() = ToProto(std::chrono::seconds(10));
}

std::string DescribeCount(const std::string& solutions) {
  return absl::StrCat(Printable(solutions),
                      solutions == "1" ? " best solution" : " best solutions");
}

void ReportBetter(const v1::Solution& solution) {
  Tell("puzzle: found a solution of " + DescribeLength(solution));
}

const char* LimitName(v1::Limit limit) { return limit == v1::LIMIT_MEMORY ? "memory" : "time"; }

std::string DescribeLimit(v1::Limit limit, const v1::Limits& limits) {
  return limit == v1::LIMIT_MEMORY ? DescribeMemoryLimit(limits.max_memory_bytes())
                                   : DescribeTimeLimit(FromProto(limits.timeout()));
}

}  // namespace puzzled::client
