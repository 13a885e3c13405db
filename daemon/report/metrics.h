// Prometheus metrics. Until ServeMetrics is called, counting does nothing. Thread-safe.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "common/address.h"
#include "daemon/report/call_record.h"

namespace puzzled::daemon {

// Serves /metrics for as long as the process lasts, and returns the port. Call it before the
// threads that count have started.
absl::StatusOr<int> ServeMetrics(const Address& address);

void CountCall(const CallRecord& call);
void CountCrash(const std::string& solver);
void CountKill(const std::string& solver, const char* reason);
void CountLoad(bool accepted);

}  // namespace puzzled::daemon
