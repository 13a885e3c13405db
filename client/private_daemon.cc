#include "client/private_daemon.h"

#include <unistd.h>

#include <csignal>

#include "absl/strings/str_cat.h"
#include "client/input_file.h"
#include "common/arguments.h"
#include "common/installation.h"
#include "common/plugin_files.h"
#include "common/private_daemon.h"
#include "common/status_macros.h"
#include "common/text.h"

namespace puzzled::client {

absl::Status CheckPluginFile(const std::string& path, absl::string_view advice) {
  if (!IsPluginFile(path)) {
    return absl::InvalidArgumentError(
        absl::StrCat(path, " is not a plugin; ", advice, ", such as NAME.py or build/NAME.so"));
  }
  const std::string name = SolverNameOf(path);
  if (!IsSolverName(name)) {
    return absl::InvalidArgumentError(absl::StrCat("the puzzle takes its file's name, ",
                                                   Quoted(name), ", but ", kSolverNameRule));
  }
  return InputFile::Open(path).status();
}

absl::StatusOr<std::unique_ptr<PrivateDaemon>> PrivateDaemon::Start(
    const Target& target, const std::optional<std::string>& solver) {
  ASSIGN_OR_RETURN(SocketPair sockets, MakeSocketPair());
  ASSIGN_OR_RETURN(Pipe lifeline, MakePipe());
  ChildProcess::Options options = {
      .command = {DaemonProgram(), kPrivateFlag},
      .descriptors = {ChildProcess::kDevNull, ChildProcess::kDevNull, STDERR_FILENO,
                      sockets.theirs.get(), lifeline.read_end.get()}};
  for (const std::string& folder : target.plugin_folders) {
    options.command.push_back("--plugin-dir=" + folder);
  }
  if (!target.plugin_file.empty()) {
    options.command.push_back(absl::StrCat(kPluginFileFlag, "=", target.plugin_file));
  }
  if (target.skips_example) options.command.emplace_back(kSkipExampleFlag);
  if (target.serves_others) options.command.emplace_back(kKeepLimitsFlag);
  if (target.sandbox) options.command.emplace_back(kSandboxFlag);
  if (target.max_table_memory > 0) {
    options.command.push_back(absl::StrCat(kTableMemoryFlag, "=", target.max_table_memory));
  }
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

}  // namespace puzzled::client
