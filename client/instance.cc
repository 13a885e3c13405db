#include "client/instance.h"

#include "common/arguments.h"
#include "common/units.h"

namespace puzzled::client {

absl::StatusOr<std::map<std::string, std::string>> NamedArguments(Connection& connection,
                                                                  const InstanceOptions& options) {
  ASSIGN_OR_RETURN(const v1::Solver solver, connection.DescribeSolver(options.solver));
  std::vector<std::string> parameters;
  for (const v1::Parameter& parameter : solver.parameters()) parameters.push_back(parameter.name());
  for (const std::string& word : options.arguments) {
    if (!IsUtf8(word)) return absl::InvalidArgumentError(Quoted(word) + " is not UTF-8");
  }
  return NameArguments(options.arguments, parameters);
}

const char* LimitName(v1::Limit limit) { return limit == v1::LIMIT_MEMORY ? "memory" : "time"; }

std::string DescribeLimit(v1::Limit limit, const v1::Limits& limits) {
  return limit == v1::LIMIT_MEMORY ? DescribeMemoryLimit(limits.max_memory_bytes())
                                   : DescribeTimeLimit(FromProto(limits.timeout()));
}

}  // namespace puzzled::client
