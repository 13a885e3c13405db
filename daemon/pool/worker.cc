#include "daemon/pool/worker.h"

#include <poll.h>
#include <sys/eventfd.h>

#include <array>
#include <cstdlib>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/lifeline.h"
#include "common/script_host.h"
#include "common/status_macros.h"

namespace puzzled::daemon {
namespace {

// The daemon's environment may hold secrets. Workers get what loading and debugging need.
std::vector<std::string> WorkerEnvironment() {
  std::vector<std::string> environment;
  for (const char* name : {"LD_LIBRARY_PATH", "ASAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS"}) {
    if (const char* value = std::getenv(name)) {
      environment.push_back(absl::StrCat(name, "=", value));
    }
  }
  return environment;
}

void AddScript(const PluginImage& script, ChildProcess::Options& worker) {
  static_assert(kScriptDescriptor == kWorkDescriptor + 1);
  worker.descriptors[kPluginDescriptor] = script.host->file.get();
  worker.descriptors.push_back(script.file.get());
  worker.environment->push_back(absl::StrCat(kScriptNameVariable, "=", script.name));
  worker.environment->push_back(absl::StrCat(kScriptPathVariable, "=", script.path));
}

}  // namespace

absl::Status Worker::CheckSandbox(const std::filesystem::path& program) {
  ASSIGN_OR_RETURN(Pipe output, MakePipe());
  ASSIGN_OR_RETURN(
      const std::unique_ptr<ChildProcess> process,
      ChildProcess::Start({.command = {program, std::string(kSandboxArgument)},
                           .descriptors = {ChildProcess::kDevNull, output.write_end.get(),
                                           ChildProcess::kDevNull}}));
  output.write_end = FileDescriptor();
  constexpr size_t kMaxReasonBytes = 4096;
  std::string reason;
  ReadAll(output.read_end.get(), kMaxReasonBytes, reason);
  process->HasEnded(std::chrono::seconds(10));
  const int wait_status = process->Kill();
  if (reason.empty() && wait_status == 0) return absl::OkStatus();
  if (reason.empty()) reason = "a worker " + DescribeExit(wait_status);
  return absl::FailedPreconditionError(reason);
}

absl::StatusOr<std::shared_ptr<Worker>> Worker::Start(const Options& options,
                                                      const std::shared_ptr<PluginImage>& image,
                                                      TableServer& tables) {
  ASSIGN_OR_RETURN(SocketPair sockets, MakeSocketPair());
  ASSIGN_OR_RETURN(Pipe lifeline, MakePipe());
  ASSIGN_OR_RETURN(Pipe output, MakePipe());
  ASSIGN_OR_RETURN(TableServer::Connection table_connection,
                   tables.Connect(image->name, image->build));
  ASSIGN_OR_RETURN(WorkCounter::Made work, WorkCounter::Make());
  FileDescriptor cancel(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
  if (!cancel.valid()) return SystemError("cannot make an eventfd");

  ChildProcess::Options child = {
      .command = {options.program, image->name, image->build},  // These are for `ps` to show.
      .descriptors = {ChildProcess::kDevNull, output.write_end.get(), output.write_end.get(),
                      sockets.theirs.get(), cancel.get(), lifeline.read_end.get(),
                      image->file.get(), table_connection.workers_end.get(),
                      work.workers_end.get()},
      .environment = WorkerEnvironment()};
  if (image->host != nullptr) AddScript(*image, child);
  if (options.sandboxed) child.command.emplace_back(kSandboxArgument);
  ASSIGN_OR_RETURN(std::unique_ptr<ChildProcess> process, ChildProcess::Start(child));
  // We hold both ends of the pipe, and each is tied to the worker's process group. When the daemon
  // dies, the kernel closes them in some order, and either one kills the group.
  TieGroupToLifeline(process->pid(), lifeline.write_end.get());

  std::shared_ptr<Worker> worker(
      new Worker(options, image->name, std::move(table_connection.user), std::move(process)));
  worker->work_counter_ = std::move(work.counter);
  worker->socket_ = std::move(sockets.ours);
  worker->cancel_ = std::move(cancel);
  worker->lifeline_ = std::move(lifeline);
  worker->output_ = std::move(output.read_end);
  SetNonBlocking(worker->output_.get());
  return worker;
}

Worker::Worker(const Options& options, std::string solver, std::shared_ptr<TableUser> table_user,
               std::unique_ptr<ChildProcess> process)
    : options_(options),
      printed_(std::move(solver), options.max_output),
      table_user_(std::move(table_user)),
      process_(std::move(process)),
      tree_(process_->pid()) {
  clock_getcpuclockid(process_->pid(), &processor_clock_);
}

Duration Worker::ProcessorTime() const {
  timespec time{};
  clock_gettime(processor_clock_, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

void Worker::LowerPriority() {
  if (!lowered_.exchange(true)) process_->LowerPriority();
}

Worker::Footprint Worker::Measure() {
  // Room for a library's own thread pool, or a few helper programs.
  constexpr int kSpareThreads = 256;
  const int thread_limit = 2 * static_cast<int>(options_.max_threads) + kSpareThreads;

  // A build may begin or end meanwhile.
  const uint64_t for_tables_before = table_user_->work_bytes;
  const Usage usage = tree_.Measure(thread_limit);
  Footprint footprint = {
      .memory = usage.private_bytes + usage.shared_bytes,
      .for_tables = std::max<uint64_t>(for_tables_before, table_user_->work_bytes),
      .builds_tables = table_user_->builds > 0,
      .has_children = usage.processes > 1,
      .over_threads = usage.threads > thread_limit};
  footprint.over_memory = footprint.own_memory() > kMaxIdleMemory + WithMargin(options_.max_memory);
  return footprint;
}

absl::StatusOr<std::optional<Frame>> Worker::Receive(Duration timeout) {
  if (const std::optional<Frame> frame = frames_.Next()) return frame;
  if (frames_.corrupt()) {
    process_->Kill();
    return absl::InternalError("sent garbage to the daemon");
  }
  std::array<pollfd, 2> ready = {{{socket_.get(), POLLIN, 0}, {output_.get(), POLLIN, 0}}};
  poll(ready.data(), ready.size(),
       static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(timeout).count()));
  if (ready[1].revents != 0) ReadOutput();
  if (ready[0].revents != 0) {
    if (frames_.Receive(socket_.get())) return frames_.Next();
  } else if (!process_->HasEnded()) {  // A child of the plugin may be holding the socket open.
    return std::nullopt;
  }
  const int wait_status = process_->Kill();
  while (!printed_.is_full()) {
    if (!ReadOutput()) break;
  }
  return absl::InternalError(DescribeExit(wait_status));
}

bool Worker::ReadOutput() {
  std::array<char, 1 << 16> block;
  const ssize_t size = read(output_.get(), block.data(), block.size());
  if (size == 0) output_ = FileDescriptor();
  if (size <= 0) return false;
  printed_.Add(absl::string_view(block.data(), static_cast<size_t>(size)));
  return true;
}

void Worker::SetCancelled(bool cancelled) {
  if (cancelled) {
    eventfd_write(cancel_.get(), 1);
  } else {
    eventfd_t count = 0;
    eventfd_read(cancel_.get(), &count);
  }
}

bool Worker::IsSound() {
  pollfd ready = {socket_.get(), POLLIN, 0};
  return frames_.empty() && poll(&ready, 1, 0) == 0;
}

}  // namespace puzzled::daemon
