// The client's core commands. None knows any puzzle: all that they show comes from the daemon.

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "client/connection.h"
#include "client/exit_status.h"
#include "client/instance.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::client {

CommandResult List(const Target& target, bool json);

CommandResult Describe(const Target& target, const std::string& solver, bool json);

// What to tell someone who named a judge's problem in place of a solver; otherwise nothing.
std::string AdviseOnSolver(const Target& target, const std::string& typed);

struct Solution {
  std::map<size_t, v1::Step> pictured_steps;  // By their places in the path.
  v1::SolveResult result;
};

struct SolveOptions {
  uint64_t max_path_steps = 100'000;
  bool count = false;
  bool all = false;  // Lists every best solution, in place of one path.
  // With these two, `draw` gets a solution that has pictures, after it has been printed.
  uint32_t max_pictures = 0;
  std::function<absl::Status(const Solution& solution)> draw = nullptr;
};
CommandResult Solve(const Target& target, InstanceOptions instance, const SolveOptions& options);

struct ReplayOptions {
  v1::ReplayStart Start(const Connection& connection) const;

  std::string solver;
  std::vector<std::string> files;  // "-", or none at all, is standard input.
  std::string format;
  std::string expect;  // A file with the output that all of them should give.
  bool explain = false;
  bool keep_going = false;
  v1::Limits limits;
};
CommandResult Replay(const Target& target, const ReplayOptions& options);

}  // namespace puzzled::client
