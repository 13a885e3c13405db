#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "client/connection.h"
#include "puzzled/v1/solver.pb.h"
#include "tests/harness/process.h"

namespace puzzled::testing {

v1::SolveRequest Request(const std::string& solver,
                         const std::map<std::string, std::string>& arguments);

// The address that a program's log gives for "listening" or "metrics".
std::string AwaitAddress(const Process& program, const std::string& event);

// A real daemon, on a free loopback port unless its flags say otherwise.
class Daemon : public Process {
 public:
  // Waits until it listens. `environment` has NAME=value entries to add, and may end with a program
  // that is to exec the daemon.
  explicit Daemon(const Words& flags = {}, const Words& environment = {});

  const std::string& address() const { return address_; }
  client::Connection& connection() { return connection_; }

  // The command line of a client of this daemon.
  Words Client(const Words& arguments) const {
    return Puzzle(Words{"--server", address_} + arguments);
  }

  // The whole path and the result, in one message. Thread-safe.
  absl::StatusOr<v1::SolveResponse> Solve(const v1::SolveRequest& request);

  // The living workers of a solver.
  std::vector<pid_t> Workers(const std::string& solver) const;

  // Waits until `count` workers of the solver have been hard at work, and returns them.
  std::vector<pid_t> AwaitBusyWorkers(const std::string& solver, size_t count = 1) const;

  // The value of a series, such as `puzzled_workers{state="idle"}`; 0 if there is none. The daemon
  // needs --metrics.
  double Metric(const std::string& series);

 private:
  const std::string address_;
  client::Connection connection_;
};

}  // namespace puzzled::testing
