#include "client/tools/stress/contestant.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <thread>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/console.h"
#include "client/input_file.h"
#include "common/child_process.h"
#include "common/lifeline.h"
#include "common/status_macros.h"

namespace puzzled::client {
namespace {

std::set<pid_t> Children() {
  std::set<pid_t> children;
  std::error_code error;
  for (std::filesystem::directory_iterator task("/proc/self/task", error), end;
       !error && task != end; task.increment(error)) {
    std::ifstream file(task->path() / "children");
    for (pid_t child = 0; file >> child;) children.insert(child);
  }
  return children;
}

// Appends what is ready. Returns whether there was any, and closes the pipe at its end.
bool Drain(FileDescriptor& pipe, std::string& text) {
  std::array<char, 1 << 16> block;
  const ssize_t size = read(pipe.get(), block.data(), block.size());
  if (size == 0) pipe = {};
  if (size > 0) text.append(block.data(), size);
  return size > 0;
}

// A process group that lasts: its leader has ended, and is never waited for. Runs join it, so that
// it can be tied to their lifeline before they start. 0 on failure. No thread may have started.
pid_t MakeLastingGroup() {
  const pid_t leader = fork();
  if (leader == 0) _exit(setpgid(0, 0));
  siginfo_t ended{};
  return leader > 0 && waitid(P_PID, leader, &ended, WEXITED | WNOWAIT) == 0 ? leader : 0;
}

// Judges give a program as much stack as memory. A child inherits the limit, so ours is raised just
// while it starts.
absl::StatusOr<std::unique_ptr<ChildProcess>> StartWithDeepStack(
    const ChildProcess::Options& options) {
  constexpr rlim_t kStack = rlim_t{512} << 20;
  rlimit usual{};
  getrlimit(RLIMIT_STACK, &usual);
  const rlimit deep = {std::clamp(kStack, usual.rlim_cur, usual.rlim_max), usual.rlim_max};
  setrlimit(RLIMIT_STACK, &deep);
  absl::StatusOr<std::unique_ptr<ChildProcess>> started = ChildProcess::Start(options);
  setrlimit(RLIMIT_STACK, &usual);
  return started;
}

// For a program that could not be started.
std::string Advice(const std::string& program) {
  const bool exists = access(program.c_str(), F_OK) == 0;
  if (!exists && absl::StrContains(program, ' ')) {
    return " (there is no shell, so leave out the quotes)";
  }
  if (!exists) return "";
  if (access(program.c_str(), X_OK) != 0) return " (compile it, or name its interpreter first)";
  if (absl::StrContains(program, '/')) return "";
  return " (for the one in this folder, write ./" + program + ")";
}

}  // namespace

Contestant::Contestant() : group_(MakeLastingGroup()) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);  // Orphans come to us.
  // A crash is tried hundreds of times.
  rlimit cores{};
  getrlimit(RLIMIT_CORE, &cores);
  cores.rlim_cur = 0;
  setrlimit(RLIMIT_CORE, &cores);

  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    struct sigaction now{};
    if (sigaction(signal, nullptr, &now) == 0 && now.sa_handler != SIG_IGN) {
      sigaddset(&signals, signal);
    }
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([this, signals] {
    int signal = 0;
    sigwait(&signals, &signal);
    const MutexLock for_good(mutex_);
    KillStrays();
    ClearProgress();
    std::signal(signal, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    std::raise(signal);
  }).detach();
}

void Contestant::BeginRuns(std::vector<std::string> command) {
  const MutexLock lock(mutex_);
  command_ = std::move(command);
  spared_ = Children();
}

void Contestant::KillStrays() {
  if (group_ != 0) kill(-group_, SIGKILL);
  // Each that dies leaves its own children to us.
  bool found = true;
  while (found) {
    found = false;
    for (const pid_t child : Children()) {
      if (child == group_ || spared_.contains(child) || kill(child, SIGKILL) != 0) continue;
      waitpid(child, nullptr, 0);
      found = true;
    }
  }
}

absl::StatusOr<Run> Contestant::Feed(const std::string& input, Duration time_limit,
                                     size_t output_limit) {
  constexpr size_t kKeptErrors = 1000;
  ASSIGN_OR_RETURN(const InputFile file, InputFile::FromBytes("the program's input", input));
  ASSIGN_OR_RETURN(Pipe output, MakePipe());
  ASSIGN_OR_RETURN(Pipe errors, MakePipe());
  ASSIGN_OR_RETURN(const Pipe lifeline, MakePipe());
  if (group_ == 0) return absl::InternalError("cannot make a process group for the program");
  TieGroupToLifeline(group_, lifeline.read_end.get());

  MutexLock lock(mutex_);
  const auto started = StartWithDeepStack(
      {command_,
       {file.descriptor(), output.write_end.get(), errors.write_end.get(), lifeline.read_end.get()},
       std::nullopt,
       group_});
  if (!started.ok()) {
    return absl::InvalidArgumentError(
        absl::StrCat(started.status().message(), Advice(command_[0])));
  }
  ChildProcess& child = **started;

  lock.Unlock();
  for (Pipe* pipe : {&output, &errors}) {
    pipe->write_end = {};
    SetNonBlocking(pipe->read_end.get());
  }

  Run run;
  const auto drain = [&] {
    const bool more = Drain(output.read_end, run.output);
    Drain(errors.read_end, run.errors);
    run.errors.erase(0, run.errors.size() - std::min(run.errors.size(), kKeptErrors));
    return more && run.output.size() <= output_limit;
  };
  const Clock::time_point start = Clock::now();
  bool ended = false;
  while (!ended && run.output.size() <= output_limit && run.time < time_limit) {
    constexpr int kPollMilliseconds = 5;
    std::array<pollfd, 2> ready = {
        {{output.read_end.get(), POLLIN, 0}, {errors.read_end.get(), POLLIN, 0}}};
    const bool closed = ready[0].fd < 0 && ready[1].fd < 0;
    if (!closed) poll(ready.data(), ready.size(), kPollMilliseconds);
    drain();
    ended = child.HasEnded(closed ? time_limit - run.time : Duration());
    run.time = Clock::now() - start;
  }
  lock.Lock();
  const int status = child.Kill();
  KillStrays();
  while (drain()) {
  }
  run.exit = DescribeExit(status);
  if (run.output.size() > output_limit) {
    run.end = Run::kPrintedTooMuch;
  } else if (!ended) {
    run.end = Run::kTimedOut;
  } else if (status != 0) {
    run.end = Run::kCrashed;
  }
  return run;
}

}  // namespace puzzled::client
