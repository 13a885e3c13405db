// Errors that say more than their code. What is attached to one here reaches the client as
// google.rpc details; docs/api.md lists the reasons.

#pragma once

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace puzzled::daemon {

// UNAVAILABLE.
absl::Status Overloaded(absl::string_view message);
absl::Status ShuttingDown();

// RESOURCE_EXHAUSTED.
absl::Status RequestTooLarge(absl::string_view message);

// Adds the line of a judge file that is at fault.
absl::Status OnLine(absl::Status error, uint64_t line);

// Such as "OVERLOADED". An error that was given none has its code's usual one.
std::string ReasonOf(const absl::Status& error);

// In decimal; empty if it has none.
std::string LineOf(const absl::Status& error);

}  // namespace puzzled::daemon
