// The client's core commands. None knows any puzzle: all that they show comes from the daemon.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "client/connection.h"
#include "client/exit_status.h"
#include "client/instance.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::client {

Ending List(const Target& target, bool json);

Ending Describe(const Target& target, const std::string& solver, bool json);

Ending Solve(const Target& target, const InstanceOptions& options, uint64_t max_path_steps);

struct ReplayOptions {
  std::string solver;
  std::vector<std::string> files;  // "-", or none at all, is standard input.
  std::string format;
  std::string expect;  // A file with the output that all of them should give.
  v1::Limits limits;
};
Ending Replay(const Target& target, const ReplayOptions& options);

}  // namespace puzzled::client
