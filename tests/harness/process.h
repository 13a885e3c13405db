#pragma once

#include <sys/types.h>

#include <functional>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "common/child_process.h"
#include "common/file_descriptor.h"
#include "tests/harness/files.h"

namespace puzzled::testing {

using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second);

// Waits until `condition` holds. The timeout only keeps a failure from hanging.
bool Eventually(const std::function<bool()>& condition,
                Duration timeout = std::chrono::seconds(60));

struct Finished {
  int status = 0;  // As a shell gives it: 128 and the signal, if one ended it.
  std::string out;
  std::string err;

  bool operator==(const Finished&) const = default;
  friend std::ostream& operator<<(std::ostream& stream, const Finished& finished);
};

// A running program, with a pipe for its input and its output kept in files. Killed when destroyed.
class Process {
 public:
  // A descriptor takes the place of that stream's pipe or file.
  struct Streams {
    std::optional<int> in = std::nullopt, out = std::nullopt, err = std::nullopt;
  };

  explicit Process(const Words& command) : Process(command, Streams{}) {}
  Process(const Words& command, const Streams& streams);

  pid_t pid() const { return child_->pid(); }
  void Signal(int signal) { child_->Signal(signal); }
  bool HasEnded() { return child_->HasEnded(); }

  // Returns once every thread has stopped. After a bare SIGSTOP, some may still answer a call.
  void Freeze();

  void Type(absl::string_view input) { WriteAll(input_.get(), input); }

  // So far.
  std::string out() const { return ReadFile(folder_.path() / "out"); }
  std::string err() const { return ReadFile(folder_.path() / "err"); }

  // Waits for the end, with the input left open or after closing it.
  Finished Wait();
  Finished Finish();

 private:
  TemporaryFolder folder_;
  FileDescriptor input_;
  std::unique_ptr<ChildProcess> child_;
};

Finished RunProgram(const Words& command, absl::string_view input = "");

// The client with these arguments.
Words Puzzle(const Words& arguments);

std::vector<pid_t> ChildrenOf(pid_t parent);

// Its children, theirs, and so on.
std::vector<pid_t> DescendantsOf(pid_t parent);

// False for a zombie, which waits only for whoever inherited it.
bool IsRunning(pid_t pid);

// A figure from /proc/PID/status, such as "VmHWM"; 0 if the process is gone.
int64_t ProcessFigure(pid_t pid, const std::string& name);

// The processor time that it has used.
Duration BusyTime(pid_t pid);

}  // namespace puzzled::testing
