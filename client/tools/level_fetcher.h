#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "client/connection.h"
#include "client/tools/level_printer.h"

namespace puzzled::client {

// Hears how a request has ended, and how many levels it gave.
using OnLevelsEnd = std::function<void(size_t request, const v1::GenerateResult&, uint64_t levels)>;

// Gives the printer the levels of each request in turn. With `has_parts`, which is the solver's
// feature, it shares the work among all the threads and replicas. The levels do not depend on how
// many those are.
absl::Status FetchLevels(Connection& connection, bool has_parts,
                         const std::vector<v1::GenerateRequest>& requests, LevelPrinter& printer,
                         const OnLevelsEnd& on_end);

}  // namespace puzzled::client
