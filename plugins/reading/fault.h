// How the bundled puzzles' readers refuse a text.

#pragma once

#include <cstdint>
#include <type_traits>

#include "puzzled/parameters.h"

namespace puzzled::reading {

// Thrown at the first fault in a text, and caught by the function that was given the text.
struct Fault {
  absl::Status status;
};

[[noreturn]] void Refuse(const auto&... pieces) { throw Fault{Invalid(pieces...)}; }

[[noreturn]] void RefuseLine(uint64_t line, const auto&... pieces) {
  Refuse("line ", line, ": ", pieces...);
}

// What `read` returns, or the fault that it throws.
template <typename Read>
absl::StatusOr<std::invoke_result_t<Read>> Catching(Read read) {
  try {
    return read();
  } catch (const Fault& fault) {
    return fault.status;
  }
}

}  // namespace puzzled::reading
