#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "common/file_descriptor.h"

namespace puzzled::daemon {

// The most that are open at once. Further ones wait to be accepted.
inline constexpr int kMostMetricsConnections = 16;

// Answers GET /metrics with what `render` returns, on one thread, for as long as the process lasts.
absl::Status ServeMetricsPage(std::vector<FileDescriptor> sockets,
                              std::function<std::string()> render);

}  // namespace puzzled::daemon
