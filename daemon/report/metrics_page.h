#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "common/file_descriptor.h"

namespace puzzled::daemon {

// Answers GET /metrics with what `render` returns, on one thread, for as long as the process lasts.
absl::Status ServeMetricsPage(std::vector<FileDescriptor> sockets,
                              std::function<std::string()> render);

}  // namespace puzzled::daemon
