#include "daemon/pool/worker.h"

#include <poll.h>
#include <sys/eventfd.h>

#include <array>
#include <cstdlib>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "daemon/report/log.h"

namespace puzzled::daemon {
namespace {

// A call's output past this is read and dropped, so that a flood fills neither the pipe nor the
// log.
constexpr size_t kMostLoggedOutput = 4096;

// The daemon's environment may hold secrets. Workers get what loading and debugging need.
std::vector<std::string> WorkerEnvironment() {
  std::vector<std::string> environment;
  for (const char* name : {"LD_LIBRARY_PATH", "ASAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS"}) {
    if (const char* value = std::getenv(name))
      environment.push_back(absl::StrCat(name, "=", value));
  }
  return environment;
}

}  // namespace

absl::StatusOr<std::shared_ptr<Worker>> Worker::Start(const std::filesystem::path& program,
                                                      const PluginImage& image) {
  ASSIGN_OR_RETURN(SocketPair sockets, MakeSocketPair());
  ASSIGN_OR_RETURN(Pipe lifeline, MakePipe());
  ASSIGN_OR_RETURN(Pipe output, MakePipe());
  FileDescriptor cancel(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
  if (!cancel.valid()) return SystemError("cannot make an eventfd");

  const ChildProcess::Options options = {
      .command = {program, image.name, image.build},  // The arguments are for `ps` to show.
      .descriptors = {ChildProcess::kDevNull, output.write_end.get(), output.write_end.get(),
                      sockets.theirs.get(), cancel.get(), lifeline.read_end.get(),
                      image.file.get()},
      .environment = WorkerEnvironment()};
  ASSIGN_OR_RETURN(std::unique_ptr<ChildProcess> process, ChildProcess::Start(options));

  std::shared_ptr<Worker> worker(new Worker(image.name, std::move(process)));
  worker->socket_ = std::move(sockets.ours);
  worker->cancel_ = std::move(cancel);
  worker->lifeline_ = std::move(lifeline.write_end);
  worker->output_ = std::move(output.read_end);
  SetNonBlocking(worker->output_.get());
  return worker;
}

absl::StatusOr<std::optional<Frame>> Worker::Receive(Duration patience) {
  if (const std::optional<Frame> frame = frames_.Next()) return frame;
  if (frames_.corrupt()) {
    process_->Kill();
    return absl::InternalError("sent garbage to the daemon");
  }
  std::array<pollfd, 2> ready = {{{socket_.get(), POLLIN, 0}, {output_.get(), POLLIN, 0}}};
  poll(ready.data(), ready.size(),
       static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(patience).count()));
  if (ready[1].revents != 0) ReadOutput();
  if (ready[0].revents != 0) {
    if (frames_.Receive(socket_.get())) return frames_.Next();
  } else if (!process_->HasEnded()) {  // A child of the plugin may be holding the socket open.
    return std::nullopt;
  }
  const int wait_status = process_->Kill();
  while (output_size_ < kMostLoggedOutput && ReadOutput()) {
  }
  return absl::InternalError(DescribeExit(wait_status));
}

bool Worker::ReadOutput() {
  std::array<char, 1 << 16> block;
  const ssize_t size = read(output_.get(), block.data(), block.size());
  if (size == 0) output_ = FileDescriptor();
  for (ssize_t i = 0; i < size && output_size_ < kMostLoggedOutput; ++i) {
    if (block[i] != '\n') {
      output_line_ += block[i];
    } else if (!output_line_.empty()) {
      LogPluginOutput(solver_, std::exchange(output_line_, {}));
    }
    ++output_size_;
  }
  return size > 0;
}

void Worker::FinishOutput() {
  if (!output_line_.empty()) LogPluginOutput(solver_, std::exchange(output_line_, {}));
  if (output_size_ >= kMostLoggedOutput) LogPluginOutput(solver_, "(further output was dropped)");
  output_size_ = 0;
}

void Worker::SetCancelled(bool cancelled) {
  eventfd_t count = 0;
  cancelled ? eventfd_write(cancel_.get(), 1) : eventfd_read(cancel_.get(), &count);
}

bool Worker::IsSound() {
  pollfd ready = {socket_.get(), POLLIN, 0};
  return frames_.empty() && poll(&ready, 1, 0) == 0;
}

}  // namespace puzzled::daemon
