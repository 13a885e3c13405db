// puzzle explore.

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "absl/functional/function_ref.h"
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

// A long corridor has millions of layers, so they are kept as they came, at about a byte each.
class Census {
 public:
  void Add(v1::ExploreResponse& response) {
    result_ = response.result();
    if (response.layers().empty()) return;
    for (const uint64_t layer : response.layers()) {
      states_ += layer;
      largest_ = std::max(largest_, layer);
      last_ = layer;
    }
    layers_ += response.layers_size();
    response.clear_result();
    pieces_.push_back(response.SerializeAsString());
  }

  // Prints what `append(distance, states, text)` writes for each layer.
  absl::Status PrintLayers(absl::FunctionRef<void(uint64_t, uint64_t, std::string&)> append) const {
    uint64_t distance = 0;
    for (const std::string& bytes : pieces_) {
      v1::ExploreResponse piece;
      std::ignore = piece.ParseFromString(bytes);
      std::string text;
      for (const uint64_t layer : piece.layers()) {
        append(distance, layer, text);
        ++distance;
      }
      RETURN_IF_ERROR(Print(text));
    }
    return absl::OkStatus();
  }

  const v1::ExploreResult& result() const { return result_; }
  bool complete() const { return result_.limit() == v1::LIMIT_UNSPECIFIED; }
  uint64_t layers() const { return layers_; }
  uint64_t states() const { return states_; }
  uint64_t largest_layer() const { return largest_; }
  uint64_t last_layer() const { return last_; }

 private:
  std::vector<std::string> pieces_;
  v1::ExploreResult result_;
  uint64_t layers_ = 0;
  uint64_t states_ = 0;
  uint64_t largest_ = 1;
  uint64_t last_ = 0;
};

absl::Status PrintAsJson(const Census& census) {
  const v1::ExploreResult& result = census.result();
  RETURN_IF_ERROR(Print(absl::StrCat(R"({"outcome":")", census.complete() ? "complete" : "limit",
                                     R"(","layers":[)")));
  RETURN_IF_ERROR(census.PrintLayers([](uint64_t distance, uint64_t states, std::string& text) {
    absl::StrAppend(&text, distance == 0 ? "" : ",", states);
  }));
  Json rest = {{"states", census.states()}};
  if (result.up_to_symmetry()) rest["up_to_symmetry"] = true;
  if (!census.complete()) rest["limit"] = LimitName(result.limit());
  rest["farthest"] = std::vector<std::string>(result.farthest().begin(), result.farthest().end());
  AddWork(result, rest);
  return Print(absl::StrCat("],", JsonText(rest).substr(1), "\n"));
}

std::string Summary(const Census& census) {
  std::string text = Counted(census.states(), "state");
  if (census.result().up_to_symmetry()) text += " up to symmetry";
  if (!census.complete()) return text + " so far\n";
  const auto& farthest = census.result().farthest();
  const char* verb = census.last_layer() == 1 ? "is" : "are";
  if (census.last_layer() != static_cast<uint64_t>(farthest.size())) verb = "include";
  absl::StrAppend(&text, "; the farthest ", verb, ":\n");
  for (const std::string& state : farthest) absl::StrAppend(&text, "  ", Printable(state), "\n");
  return text;
}

absl::Status PrintHistogram(const Census& census) {
  constexpr uint64_t kMaxBarWidth = 50;
  if (census.layers() == 0) return absl::OkStatus();
  const uint64_t largest = census.largest_layer();
  const int width = std::max(6, static_cast<int>(absl::StrCat(largest).size()));
  RETURN_IF_ERROR(Print(absl::StrFormat("distance  %*s\n", width, "states")));
  RETURN_IF_ERROR(census.PrintLayers([&](uint64_t distance, uint64_t states, std::string& text) {
    absl::StrAppendFormat(&text, "%8d  %*d  ", distance, width, states);
    text.append((states * kMaxBarWidth + largest - 1) / largest, '#');
    text += '\n';
  }));
  return Print(Summary(census));
}

}  // namespace

CommandResult Explore(const Target& target, const InstanceOptions& options) {
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, options.solver));
  ASSIGN_OR_RETURN(const auto request, MakeRequest<v1::ExploreRequest>(connection, options));
  Census census;
  const auto on_response = [&](v1::ExploreResponse& response) {
    census.Add(response);
    ShowProgress(absl::StrCat("distance ", census.layers(), ": ", Counted(census.states(), "state"),
                              " so far"));
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(connection.Retry([&] {
    census = {};
    return connection.Explore(request, on_response);
  }));
  RETURN_IF_ERROR(options.json ? PrintAsJson(census) : PrintHistogram(census));
  if (census.complete()) return ExitStatus::kDone;
  Warn(DescribeLimit(census.result().limit(), census.result().limits()));
  return ExitStatus::kLimit;
}

}  // namespace puzzled::client
