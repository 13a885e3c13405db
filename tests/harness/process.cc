#include "tests/harness/process.h"

#include <fcntl.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdlib>
#include <ctime>
#include <thread>

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace puzzled::testing {
namespace {

FileDescriptor Create(const std::filesystem::path& path) {
  return FileDescriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600));
}

std::string StatusLine(pid_t pid, const std::string& name) {
  const std::string status = ReadFile(absl::StrCat("/proc/", pid, "/status"));
  const size_t found = status.find("\n" + name + ":\t");
  return found == std::string::npos ? "" : status.substr(found + name.size() + 3, 32);
}

// The user's own settings must not reach the programs under test.
void IsolateOnce() {
  [[maybe_unused]] static const bool kDone = [] {
    std::signal(SIGPIPE, SIG_IGN);
    unsetenv("PUZZLED_SERVER");
    unsetenv("NO_COLOR");
    setenv("TERM", "xterm", 1);
    setenv("XDG_CACHE_HOME", BuildPath("tests/cache").c_str(), 1);
    return true;
  }();
}

}  // namespace

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

bool Eventually(const std::function<bool()>& condition, Duration timeout) {
  const Clock::time_point deadline = Clock::now() + timeout;
  while (!condition()) {
    if (Clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return true;
}

std::ostream& operator<<(std::ostream& stream, const Finished& finished) {
  return stream << "status " << finished.status << ", out \""
                << absl::CEscape(finished.out.substr(0, 2000)) << "\", err \""
                << absl::CEscape(finished.err.substr(0, 4000)) << "\"";
}

Process::Process(const Words& command, const Streams& streams) {
  IsolateOnce();
  Pipe pipe = MakePipe().value();
  input_ = std::move(pipe.write_end);
  const FileDescriptor out = Create(folder_.path() / "out");
  const FileDescriptor err = Create(folder_.path() / "err");
  child_ = ChildProcess::Start({command,
                                {streams.in.value_or(pipe.read_end.get()),
                                 streams.out.value_or(out.get()), streams.err.value_or(err.get())}})
               .value();
}

void Process::Freeze() {
  Signal(SIGSTOP);
  siginfo_t info{};
  waitid(P_PID, pid(), &info, WSTOPPED | WEXITED | WNOWAIT);
}

Finished Process::Wait() {
  // A hung program is killed before the test is, so that its output is shown.
  child_->HasEnded(std::chrono::seconds(PUZZLED_TEST_SECONDS - 60));
  const int status = child_->Kill();
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), err()};
}

Finished Process::Finish() {
  input_ = FileDescriptor();
  return Wait();
}

Finished RunProgram(const Words& command, absl::string_view input) {
  Process process(command);
  process.Type(input);
  return process.Finish();
}

Words Puzzle(const Words& arguments) { return Words{BuildPath("bin/puzzle")} + arguments; }

std::vector<pid_t> ChildrenOf(pid_t parent) {
  std::vector<pid_t> children;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    pid_t pid = 0;
    if (absl::SimpleAtoi(entry.path().filename().native(), &pid) &&
        ProcessFigure(pid, "PPid") == parent) {
      children.push_back(pid);
    }
  }
  return children;
}

std::vector<pid_t> DescendantsOf(pid_t parent) {
  std::vector<pid_t> found = ChildrenOf(parent);
  for (size_t next = 0; next < found.size(); ++next) {
    for (const pid_t child : ChildrenOf(found[next])) found.push_back(child);
  }
  return found;
}

bool IsRunning(pid_t pid) {
  const std::string state = StatusLine(pid, "State");
  return !state.empty() && state[0] != 'Z' && state[0] != 'X';
}

int64_t ProcessFigure(pid_t pid, const std::string& name) {
  return std::strtoll(StatusLine(pid, name).c_str(), nullptr, 10);
}

Duration BusyTime(pid_t pid) {
  clockid_t clock = 0;
  timespec time{};
  if (clock_getcpuclockid(pid, &clock) == 0) clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

}  // namespace puzzled::testing
