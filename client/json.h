#pragma once

#include <nlohmann/json.hpp>

#include "client/console.h"

namespace puzzled::client {

// Protobuf's own JSON would write 64-bit counts as strings.
using Json = nlohmann::ordered_json;

// On one line, and in ASCII, so that a plugin's text cannot drive a terminal.
inline absl::Status PrintJson(const Json& json) {
  return Print(json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + "\n");
}

}  // namespace puzzled::client
