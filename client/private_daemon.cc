#include "client/private_daemon.h"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <limits>

#include "common/installation.h"
#include "common/private_daemon.h"
#include "common/status_macros.h"

namespace puzzled::client {
namespace {

// The number after `label` in a file under /proc or /sys.
std::optional<uint64_t> ReadFigure(const std::filesystem::path& path,
                                   const std::string& label = "") {
  std::ifstream file(path);
  for (std::string word; !label.empty() && file >> word && word != label;) {
  }
  uint64_t figure = 0;
  if (file >> figure) return figure;
  return std::nullopt;
}

// The tightest limit of this process's control group and of those above it.
uint64_t ControlGroupLimit() {
  uint64_t limit = std::numeric_limits<uint64_t>::max();
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::/")) continue;
    for (std::filesystem::path group = line.substr(4);; group = group.parent_path()) {
      limit = std::min(limit, ReadFigure("/sys/fs/cgroup" / group / "memory.max").value_or(limit));
      if (group.empty()) break;
    }
  }
  return limit;
}

}  // namespace

absl::StatusOr<std::unique_ptr<PrivateDaemon>> PrivateDaemon::Start(
    const std::vector<std::string>& plugin_folders, const std::optional<std::string>& solver) {
  ASSIGN_OR_RETURN(SocketPair sockets, MakeSocketPair());
  ASSIGN_OR_RETURN(Pipe lifeline, MakePipe());
  ChildProcess::Options options = {
      .command = {DaemonProgram(), kPrivateFlag},
      .descriptors = {ChildProcess::kDevNull, ChildProcess::kDevNull, STDERR_FILENO,
                      sockets.theirs.get(), lifeline.read_end.get()}};
  for (const std::string& folder : plugin_folders)
    options.command.push_back("--plugin-dir=" + folder);
  if (solver && !solver->empty()) options.command.push_back(kOnlySolverFlag + ("=" + *solver));

  ASSIGN_OR_RETURN(std::unique_ptr<ChildProcess> process, ChildProcess::Start(options));
  std::unique_ptr<PrivateDaemon> daemon(new PrivateDaemon());
  daemon->process_ = std::move(process);
  daemon->socket_ = std::move(sockets.ours);
  daemon->lifeline_ = std::move(lifeline.write_end);
  return daemon;
}

PrivateDaemon::~PrivateDaemon() {
  // Asked first, so that its workers are gone before we are.
  process_->Signal(SIGTERM);
  process_->HasEnded(std::chrono::seconds(2));
}

uint64_t PrivateDaemon::DefaultMemoryLimit() {
  constexpr uint64_t kIfUnknown = uint64_t{1} << 20;
  const uint64_t available = ReadFigure("/proc/meminfo", "MemAvailable:").value_or(kIfUnknown)
                             << 10;
  return std::min(available, ControlGroupLimit()) / 2;
}

}  // namespace puzzled::client
