// Early returns for absl::Status, which abseil itself does not ship.

#pragma once

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

#define RETURN_IF_ERROR(expression)                                         \
  do {                                                                      \
    if (absl::Status failure = (expression); !failure.ok()) return failure; \
  } while (false)

// ASSIGN_OR_RETURN(const int port, ParsePort(text));
#define ASSIGN_OR_RETURN(target, expression) \
  PUZZLED_ASSIGN_OR_RETURN(PUZZLED_JOIN(status_or_, __LINE__), target, expression)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarations.
#define PUZZLED_ASSIGN_OR_RETURN(status_or, target, expression) \
  auto status_or = (expression);                                \
  if (!status_or.ok()) return status_or.status();               \
  target = *std::move(status_or)
// NOLINTEND(bugprone-macro-parentheses)
#define PUZZLED_JOIN(a, b) PUZZLED_JOIN_TOKENS(a, b)
#define PUZZLED_JOIN_TOKENS(a, b) a##b
