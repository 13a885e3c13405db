#pragma once

#include <atomic>
#include <ctime>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "common/child_process.h"
#include "common/file_descriptor.h"
#include "daemon/pool/plugin_image.h"
#include "daemon/pool/plugin_output.h"
#include "daemon/pool/process_tree.h"
#include "daemon/pool/work_counter.h"
#include "daemon/tables/table_server.h"
#include "daemon/worker/frames.h"

namespace puzzled::daemon {

// A memory limit, with room for the buffers and small caches that a search does not count.
constexpr uint64_t WithMargin(uint64_t memory) {
  return memory + memory / 10 + (uint64_t{48} << 20);
}

// The daemon's end of one worker process. The members that are declared before Measure are
// thread-safe. Measure is for the pool's own thread, and the rest for the one call that holds the
// worker. Destroying it kills the process.
class Worker {
 public:
  // One that holds more between calls has leaked, or has a heap in pieces.
  static constexpr uint64_t kMaxIdleMemory = uint64_t{256} << 20;

  // The daemon's, for each worker.
  static constexpr int kDescriptors = 6;

  struct Options {
    std::filesystem::path program;
    bool sandboxed = false;
    // The most that any call is granted.
    uint64_t max_memory = uint64_t{1} << 30;
    uint32_t max_threads = 1;
    // What a call prints past this is dropped, so that a flood fills neither the pipe nor the log.
    size_t max_output = 4096;
  };

  // What it holds, together with any processes that it has started.
  struct Footprint {
    uint64_t own_memory() const { return memory - std::min(memory, for_tables); }

    uint64_t memory = 0;
    uint64_t for_tables = 0;  // As much of that as it may use for building them.
    bool builds_tables = false;
    bool has_children = false;
    // More than any worker may have, whatever it is doing.
    bool over_memory = false;
    bool over_threads = false;
  };

  // Says why the kernel cannot give workers the sandbox, if it cannot.
  static absl::Status CheckSandbox(const std::filesystem::path& program);

  static absl::StatusOr<std::shared_ptr<Worker>> Start(const Options& options,
                                                       const std::shared_ptr<PluginImage>& image,
                                                       TableServer& tables);

  ChildProcess& process() { return *process_; }
  Duration ProcessorTime() const;

  // It changes when the plugin says that a unit of work begins.
  uint64_t units_begun() const { return work_counter_->Read(); }

  void LowerPriority();
  bool is_lowered() const { return lowered_; }

  // Whether it should get no further call, because the room of its tables is needed.
  bool should_retire() const { return table_user_->should_retire; }

  Footprint Measure();

  // Whether it has said that the plugin is loaded.
  bool loaded() const { return loaded_; }
  void set_loaded() { loaded_ = true; }

  // A failure shows in the next Receive.
  void Send(std::initializer_list<Frame> frames) { SendFrames(socket_.get(), frames); }

  // The next frame, which lasts until the next call; or nothing after about `timeout`; or an error
  // that says what became of the worker, which is then dead. Logs what the plugin prints meanwhile.
  absl::StatusOr<std::optional<Frame>> Receive(Duration timeout);

  // Makes the plugin's is_cancelled true, or false again.
  void SetCancelled(bool cancelled);

  // Logs the rest of this call's output.
  void FinishOutput() { printed_.EndCall(); }

  // For an idle worker: whether it is alive and has kept quiet.
  bool IsSound();

 private:
  Worker(const Options& options, std::string solver, std::shared_ptr<TableUser> table_user,
         std::unique_ptr<ChildProcess> process);

  // Reads once what the plugin has printed. Returns whether there was any.
  bool ReadOutput();

  const Options& options_;
  PluginOutput printed_;
  const std::shared_ptr<TableUser> table_user_;  // It outlasts the process.
  const std::unique_ptr<ChildProcess> process_;
  clockid_t processor_clock_ = 0;
  std::atomic<bool> lowered_ = false;
  ProcessTree tree_;
  std::unique_ptr<WorkCounter> work_counter_;
  Pipe lifeline_;
  FileDescriptor socket_;
  FileDescriptor cancel_;
  FileDescriptor output_;
  FrameReader frames_;
  bool loaded_ = false;
};

}  // namespace puzzled::daemon
