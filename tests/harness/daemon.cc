#include "tests/harness/daemon.h"

#include <algorithm>
#include <stdexcept>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/status_macros.h"

namespace puzzled::testing {
namespace {

Words DaemonCommand(const Words& flags) {
  const bool has_address = std::count(flags.begin(), flags.end(), "--listen") > 0;
  return Words{BuildPath("bin/puzzled")} + flags +
         (has_address ? Words{} : Words{"--listen", "127.0.0.1:0"});
}

}  // namespace

v1::SolveRequest Request(const std::string& solver,
                         const std::map<std::string, std::string>& arguments) {
  v1::SolveRequest request;
  request.set_solver(solver);
  request.mutable_arguments()->insert(arguments.begin(), arguments.end());
  return request;
}

Daemon::Daemon(const Words& flags, const Words& environment)
    : Process(Words{"env"} + environment + DaemonCommand(flags)),
      address_(AwaitAddress(*this, "listening")),
      connection_(client::Connection::Open({.server = address_, .allow_plaintext = true}).value()) {
}

std::string AwaitAddress(const Process& program, const std::string& event) {
  const std::string label = "event=" + event + " address=";
  Eventually([&] { return absl::StrContains(program.err(), label) || !IsRunning(program.pid()); });
  const std::string log = program.err();
  if (!absl::StrContains(log, label)) throw std::runtime_error("it did not start: " + log);
  const size_t begin = log.find(label) + label.size();
  return log.substr(begin, log.find_first_of(" \n", begin) - begin);
}

double Daemon::Metric(const std::string& series) {
  const std::string url = "http://" + AwaitAddress(*this, "metrics") + "/metrics";
  const Finished page = RunProgram({"curl", "-sS", "--fail", "--globoff", "--noproxy", "*", url});
  if (page.status != 0) throw std::runtime_error("the metrics cannot be read: " + page.err);
  const size_t found = page.out.find("\n" + series + " ");
  return found == std::string::npos ? 0 : std::stod(page.out.substr(found + series.size() + 2));
}

absl::StatusOr<v1::SolveResponse> Daemon::Solve(const v1::SolveRequest& request) {
  v1::SolveResponse whole;
  RETURN_IF_ERROR(connection_.Solve(request, [&](const v1::SolveResponse& response) {
    whole.MergeFrom(response);
    return absl::OkStatus();
  }));
  return whole;
}

std::vector<pid_t> Daemon::Workers(const std::string& solver) const {
  std::vector<pid_t> workers = ChildrenOf(pid());
  std::erase_if(workers, [&](pid_t worker) {
    return !absl::StrContains(ReadFile(absl::StrCat("/proc/", worker, "/cmdline")),
                              '\0' + solver + '\0');
  });
  return workers;
}

std::vector<pid_t> Daemon::AwaitBusyWorkers(const std::string& solver, size_t count) const {
  std::vector<pid_t> busy;
  const bool found = Eventually([&] {
    busy = Workers(solver);
    std::erase_if(busy, [](pid_t pid) { return BusyTime(pid) < std::chrono::milliseconds(150); });
    return busy.size() >= count;
  });
  if (!found) throw std::runtime_error("no worker of " + solver + " got busy");
  return busy;
}

}  // namespace puzzled::testing
