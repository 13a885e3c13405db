#pragma once

#include "absl/status/status.h"
#include "client/printed_prefix.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::client {

// Prints the solutions of `solve --all` as they arrive, a line each.
class SolutionLister {
 public:
  explicit SolutionLister(bool json) : json_(json) {}

  // Call it before each attempt. What an earlier attempt has printed is not printed again.
  void Restart() { lines_.Restart(); }

  absl::Status Add(const v1::SolveResponse& response);

 private:
  const bool json_;
  PrintedPrefix lines_;
};

}  // namespace puzzled::client
