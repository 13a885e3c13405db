#pragma once

#include <cstdint>
#include <string>

#include "common/units.h"

namespace puzzled::daemon {

// What the log and the metrics say of a call.
struct CallRecord {
  const char* method = "";
  std::string solver = {};  // Empty unless it is served, so that clients cannot make up series.
  // "solved", "unsolvable", "wrong" or "limit" where those apply; or an error's code, such as
  // "not_found".
  std::string outcome = "ok";
  Duration time{}, queue_wait{};
  uint64_t states = 0;  // Expanded, by a Solve or an Explore.
};

}  // namespace puzzled::daemon
