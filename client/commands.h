// The client's core commands. None knows any puzzle: all that they show comes from the daemon.

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "client/case_setup.h"
#include "client/connection.h"
#include "client/exit_status.h"
#include "client/instance.h"
#include "client/replay_call.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::client {

CommandResult List(const Target& target, bool json);

CommandResult Describe(const Target& target, const std::string& solver, bool json);

struct PicturedResult {
  std::map<size_t, v1::Step> pictured_steps;  // By their places in the path.
  v1::SolveResult result;
};

struct SolveOptions {
  uint64_t max_path_steps = 100'000;
  bool count = false;
  bool all = false;    // Lists every best solution, in place of one path.
  bool brief = false;  // Prints the moves on one line, and no states.
  // With these two, `draw` gets a solution that has pictures, after it has been printed.
  uint32_t max_pictures = 0;
  std::function<absl::Status(const PicturedResult& solution)> draw = nullptr;
};
CommandResult Solve(const Target& target, InstanceOptions instance, const SolveOptions& options);

struct ReplayOptions {
  absl::StatusOr<CaseSetup> SetUp(Connection& connection) const;

  CaseOptions cases;
  std::vector<std::string> files;  // "-", or none at all, is standard input.
  std::string expect;              // A file with the output that all of them should give.
  bool explain = false;
  bool keep_going = false;
  bool best_effort = false;
  bool json = false;
};
CommandResult Replay(const Target& target, const ReplayOptions& options);

}  // namespace puzzled::client
