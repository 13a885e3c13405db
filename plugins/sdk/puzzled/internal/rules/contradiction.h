#pragma once

#include <stdexcept>

#include "absl/strings/str_cat.h"

namespace puzzled::internal {

// Thrown where the engine finds that the rules break one of their laws. It is an exception, not a
// status, because that is found inside the callbacks that the rules call.
class Contradiction : public std::runtime_error {
 public:
  explicit Contradiction(const auto&... pieces)
      : std::runtime_error(absl::StrCat("the rules contradict themselves: ", pieces...)) {}
};

}  // namespace puzzled::internal
