#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::client {

// Prints the solutions of `solve --all` as they arrive, a line each.
class SolutionLister {
 public:
  explicit SolutionLister(bool json) : json_(json) {}

  // Call it before each attempt. What an earlier attempt has printed is not printed again.
  void Restart();

  absl::Status Add(const v1::SolveResponse& response);

 private:
  const bool json_;
  uint64_t received_ = 0;  // In this attempt.
  uint64_t hash_ = 0;      // Of those.
  uint64_t printed_ = 0;
  uint64_t printed_hash_ = 0;
};

}  // namespace puzzled::client
