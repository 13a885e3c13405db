#include <algorithm>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/console.h"
#include "client/instance.h"
#include "client/json.h"
#include "client/tools/tools.h"
#include "common/status_macros.h"
#include "common/text.h"

namespace puzzled::client {
namespace {

struct Census {
  std::vector<uint64_t> layers;
  v1::ExploreResult result;

  uint64_t states() const { return std::accumulate(layers.begin(), layers.end(), uint64_t{0}); }
  bool complete() const { return result.limit() == v1::LIMIT_UNSPECIFIED; }
};

Json ToJson(const Census& census) {
  const v1::ExploreResult& result = census.result;
  Json json = {{"outcome", census.complete() ? "complete" : "limit"},
               {"layers", census.layers},
               {"states", census.states()}};
  if (!census.complete()) json["limit"] = LimitName(result.limit());
  json["farthest"] = std::vector<std::string>(result.farthest().begin(), result.farthest().end());
  AddWork(result, json);
  return json;
}

std::string Histogram(const Census& census) {
  constexpr uint64_t kLongestBar = 50;
  if (census.layers.empty()) return "";
  const uint64_t largest = *std::max_element(census.layers.begin(), census.layers.end());
  const int count_width = std::max(6, static_cast<int>(absl::StrCat(largest).size()));
  std::string text = absl::StrFormat("distance  %*s\n", count_width, "states");
  for (size_t distance = 0; distance < census.layers.size(); ++distance) {
    const uint64_t states = census.layers[distance];
    const uint64_t bar = (states * kLongestBar + largest - 1) / std::max<uint64_t>(largest, 1);
    absl::StrAppendFormat(&text, "%8d  %*d  %s\n", distance, count_width, states,
                          std::string(bar, '#'));
  }
  absl::StrAppend(&text, Counted(census.states(), "state"),
                  census.complete() ? "; the farthest " : " so far\n");
  if (!census.complete()) return text;
  const bool all = census.layers.back() == static_cast<uint64_t>(census.result.farthest_size());
  absl::StrAppend(&text, !all ? "include" : census.layers.back() == 1 ? "is" : "are", ":\n");
  for (const std::string& state : census.result.farthest()) {
    absl::StrAppend(&text, "  ", Printable(state), "\n");
  }
  return text;
}

}  // namespace

CommandResult Explore(const Target& target, const InstanceOptions& options) {
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, options.solver));
  ASSIGN_OR_RETURN(const auto request, MakeRequest<v1::ExploreRequest>(connection, options));
  Census census;
  const auto on_response = [&](const v1::ExploreResponse& response) {
    census.layers.insert(census.layers.end(), response.layers().begin(), response.layers().end());
    census.result = response.result();
    ShowProgress(absl::StrCat("distance ", census.layers.size(), ": ",
                              Counted(census.states(), "state"), " so far"));
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(connection.Retry([&] {
    census = {};
    return connection.Explore(request, on_response);
  }));
  RETURN_IF_ERROR(options.json ? PrintJson(ToJson(census)) : Print(Histogram(census)));
  if (census.complete()) return ExitStatus::kDone;
  Warn(DescribeLimit(census.result.limit(), census.result.limits()));
  return ExitStatus::kLimit;
}

}  // namespace puzzled::client
