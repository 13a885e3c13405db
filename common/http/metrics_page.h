#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/address.h"
#include "common/file_descriptor.h"

namespace puzzled::http {

// The value of --metrics.
absl::StatusOr<Address> ParseMetricsAddress(const std::string& text, bool allows_plaintext);

// Answers GET /metrics with what `render` returns, on one thread, for as long as the process lasts.
void ServeMetricsPage(std::vector<FileDescriptor> sockets, std::function<std::string()> render);

}  // namespace puzzled::http
