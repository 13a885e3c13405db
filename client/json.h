#pragma once

#include <nlohmann/json.hpp>

#include "client/console.h"
#include "common/units.h"

namespace puzzled::client {

// Protobuf's own JSON would write 64-bit counts as strings.
using Json = nlohmann::ordered_json;

// Adds how a result was found, and by which build.
void AddWork(const auto& result, Json& json) {
  const v1::Statistics& statistics = result.statistics();
  json["strategy"] = result.strategy();
  json["statistics"] = {
      {"states_expanded", statistics.states_expanded()},
      {"peak_memory_bytes", statistics.peak_memory_bytes()},
      {"seconds", std::chrono::duration<double>(FromProto(statistics.elapsed())).count()}};
  json["build"] = result.build();
}

// On one line, and in ASCII, so that a plugin's text cannot drive a terminal.
inline absl::Status PrintJson(const Json& json) {
  return Print(json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + "\n");
}

}  // namespace puzzled::client
