// The part of the page's URL after #, as page/link.js reads it.

#pragma once

#include <string>

#include "client/instance.h"

namespace puzzled::client {

std::string FragmentForSolver(const std::string& solver);

// For an instance, once its solver has taken it.
absl::StatusOr<std::string> CheckedFragment(Connection& connection,
                                            const InstanceOptions& instance);

}  // namespace puzzled::client
