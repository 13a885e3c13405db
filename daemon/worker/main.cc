// A worker: loads one plugin and passes bytes between it and the daemon, one call at a time.
// It is started by the daemon alone; see frames.h.

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <charconv>
#include <cstddef>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "common/lifeline.h"
#include "daemon/worker/confinement.h"
#include "daemon/worker/frames.h"
#include "daemon/worker/refusals.h"
#include "daemon/worker/table_client.h"
#include "puzzled/abi.h"

namespace puzzled::daemon {
namespace {

constexpr size_t kMaxErrorBytes = 4096;

std::atomic<uint64_t>* units_begun = nullptr;  // The daemon watches it.

bool Send(Frame frame) { return SendFrames(kFramesDescriptor, {frame}); }

std::string DonePayload(int32_t status, std::string_view message) {
  const char code = static_cast<char>(status >= 0 && status < 128 ? status : PUZZLED_INTERNAL);
  return code + std::string(message);
}

// Ends the process if the daemon is gone. _exit, since a plugin's destructors could hang.
Frame Receive(FrameReader& reader) {
  while (true) {
    if (const std::optional<Frame> frame = reader.Next()) return *frame;
    // Asleep in recv, it would also be woken, for nothing, each time the daemon reads.
    pollfd ready = {kFramesDescriptor, POLLIN, 0};
    poll(&ready, 1, -1);
    if (reader.corrupt() || !reader.Receive(kFramesDescriptor)) _exit(0);
  }
}

// The table that a plugin is given, and what its callbacks need.
class Call : public puzzled_call {
 public:
  explicit Call(FrameReader& reader)
      : puzzled_call{.size = sizeof(puzzled_call),
                     .method = nullptr,
                     .context = nullptr,
                     .context_size = 0,
                     .read = Read,
                     .write = Write,
                     .is_cancelled = IsCancelled,
                     .set_error = SetError,
                     .threads = Threads,
                     .tables = &kDaemonTables,
                     .begin_work = BeginWork},
        reader_(reader),
        heading_(Receive(reader).payload) {
    first_request_ = ReceiveRequest();
    const size_t context_begin = heading_.find('\0') + 1;
    method = heading_.c_str();
    context = heading_.data() + context_begin;
    context_size = heading_.size() - context_begin;
  }

  void Finish(int32_t status) {
    const std::string done = DonePayload(status, ExplainRefusals(error_));
    std::fflush(stdout);
    if (last_response_) {
      SendFrames(kFramesDescriptor, {{Frame::kResponse, *last_response_}, {Frame::kDone, done}});
    } else {
      Send({Frame::kDone, done});
    }
  }

 private:
  static Call& Self(const puzzled_call* call) {
    return *static_cast<Call*>(const_cast<puzzled_call*>(call));
  }

  static int Read(const puzzled_call* call, const void** data, size_t* size) {
    const std::optional<std::string_view> request = Self(call).NextRequest();
    if (!request) return 0;
    *data = request->data();
    *size = request->size();
    return 1;
  }

  static int Write(const puzzled_call* call, const void* data, size_t size, int last) {
    std::optional<std::string>& held = Self(call).last_response_;
    if (held) Send({Frame::kResponse, *std::exchange(held, std::nullopt)});  // It was not the last.
    const std::string_view response(static_cast<const char*>(data), size);
    if (last == 0) return Send({Frame::kResponse, response}) ? 1 : 0;
    held = response;
    return 1;
  }

  static int IsCancelled(const puzzled_call* /*call*/) {
    pollfd cancel = {kCancelDescriptor, POLLIN, 0};
    return poll(&cancel, 1, 0) > 0 ? 1 : 0;
  }

  static void SetError(const puzzled_call* call, const char* text, size_t size) {
    Self(call).error_ = std::string_view(text, size).substr(0, kMaxErrorBytes);
  }

  static uint32_t Threads(const puzzled_call* call) { return Self(call).threads_; }

  // Only a change matters, so threads that race here do no harm.
  static void BeginWork(const puzzled_call* /*call*/) {
    units_begun->store(units_begun->load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  }

  std::optional<std::string_view> ReceiveRequest() {
    const Frame frame = Receive(reader_);
    if (frame.type != Frame::kThreads) return std::nullopt;
    std::from_chars(frame.payload.data(), frame.payload.data() + frame.payload.size(), threads_);
    return Receive(reader_).payload;
  }

  std::optional<std::string_view> NextRequest() {
    if (first_request_) return std::exchange(first_request_, std::nullopt);
    if (requests_ended_) return std::nullopt;
    Send({Frame::kWantRequest});
    const std::optional<std::string_view> request = ReceiveRequest();
    requests_ended_ = !request.has_value();
    return request;
  }

  FrameReader& reader_;
  const std::string heading_;
  std::optional<std::string_view> first_request_;
  uint32_t threads_ = 1;
  bool requests_ended_ = false;
  std::optional<std::string> last_response_;
  std::string error_;
};

[[noreturn]] void Refuse(std::string_view reason) {
  Send({Frame::kDone, DonePayload(PUZZLED_INTERNAL, reason)});
  _exit(1);
}

const puzzled_plugin& LoadPlugin() {
  const std::string path = "/proc/self/fd/" + std::to_string(kPluginDescriptor);
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) {
    std::string_view reason = dlerror();
    if (reason.starts_with(path + ": ")) reason.remove_prefix(path.size() + 2);
    Refuse(ExplainRefusals(reason));
  }
  const auto entry =
      reinterpret_cast<decltype(&puzzled_plugin_entry)>(dlsym(library, "puzzled_plugin_entry"));
  if (entry == nullptr) Refuse("it has no entry point puzzled_plugin_entry");
  const puzzled_plugin* plugin = entry();
  if (plugin == nullptr) Refuse("its entry point returned no table");
  if (plugin->abi_version != PUZZLED_ABI_VERSION) {
    Refuse("it was built for ABI version " + std::to_string(plugin->abi_version) +
           ", and this daemon has version " + std::to_string(PUZZLED_ABI_VERSION));
  }
  constexpr size_t kFirstTableSize = offsetof(puzzled_plugin, call) + sizeof plugin->call;
  if (plugin->size < kFirstTableSize || plugin->call == nullptr) Refuse("its table is incomplete");
  return *plugin;
}

void MapWorkCounter() {
  void* const memory =
      mmap(nullptr, sizeof *units_begun, PROT_READ | PROT_WRITE, MAP_SHARED, kWorkDescriptor, 0);
  if (memory == MAP_FAILED) Refuse("the worker could not map its counter");
  close(kWorkDescriptor);
  units_begun = static_cast<std::atomic<uint64_t>*>(memory);
}

void PrepareProcess() {
  DieWithParent(kLifelineDescriptor);
  close(kLifelineDescriptor);  // The daemon keeps it open, where no plugin can untie it.
  for (const int fd :
       {kFramesDescriptor, kCancelDescriptor, kPluginDescriptor, kTablesDescriptor}) {
    fcntl(fd, F_SETFD, FD_CLOEXEC);
  }
  std::setvbuf(stdout, nullptr, _IOLBF, 0);  // So that a crash loses no line of a plugin's output.
  // If the machine runs out of memory, the kernel should take a worker, not the daemon.
  if (FILE* score = std::fopen("/proc/self/oom_score_adj", "we")) {
    std::fputs("1000", score);
    std::fclose(score);
  }
}

[[noreturn]] void Work(bool sandboxed) {
  PrepareProcess();
  MapWorkCounter();
  if (sandboxed) {
    if (const std::optional<std::string> error = EnterSandbox()) Refuse(*error);
    WatchForRefusals();
  } else {
    Confine();
  }
  ForgetRefusals();
  const puzzled_plugin& plugin = LoadPlugin();
  ExplainRefusals("");  // Prints a refusal that the loading survived.
  Send({Frame::kLoaded});
  FrameReader reader(FrameReader::kMaxRequestBytes);
  while (true) {
    Call call(reader);
    ForgetRefusals();
    call.Finish(plugin.call(&call));
  }
}

}  // namespace
}  // namespace puzzled::daemon

int main(int argc, char** argv) {
  const bool sandboxed = argv[argc - 1] == puzzled::daemon::kSandboxArgument;
  if (sandboxed && argc == 2) {
    std::fputs(puzzled::daemon::EnterSandbox().value_or("").c_str(), stdout);
    std::fflush(stdout);
    _exit(0);
  }
  if (fcntl(puzzled::daemon::kPluginDescriptor, F_GETFD) < 0) {
    std::fputs("puzzled-worker is a part of puzzled, which starts it\n", stderr);
    return 2;
  }
  puzzled::daemon::Work(sandboxed);
}
