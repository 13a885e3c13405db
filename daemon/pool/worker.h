#pragma once

#include <filesystem>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "common/child_process.h"
#include "common/file_descriptor.h"
#include "common/resident_memory.h"
#include "daemon/pool/plugin_image.h"
#include "daemon/worker/frames.h"

namespace puzzled::daemon {

// The daemon's end of one worker process. One call uses it at a time; process() and memory() are
// for any thread. Destroying it kills the process.
class Worker {
 public:
  static absl::StatusOr<std::shared_ptr<Worker>> Start(const std::filesystem::path& program,
                                                       const PluginImage& image);

  ChildProcess& process() { return *process_; }
  const ResidentMemory& memory() const { return memory_; }

  // Whether it has said that the plugin is loaded.
  bool loaded() const { return loaded_; }
  void set_loaded() { loaded_ = true; }

  // A failure shows in the next Receive.
  void Send(std::initializer_list<Frame> frames) { SendFrames(socket_.get(), frames); }

  // The next frame, which lasts until the next call; or nothing after about `patience`; or an error
  // that says what became of the worker, which is then dead. Logs what the plugin prints meanwhile.
  absl::StatusOr<std::optional<Frame>> Receive(Duration patience);

  // Makes the plugin's is_cancelled true, or false again.
  void SetCancelled(bool cancelled);

  // Logs the rest of this call's output.
  void FinishOutput();

  // For an idle worker: whether it is alive and has kept quiet.
  bool IsSound();

 private:
  Worker(std::string solver, std::unique_ptr<ChildProcess> process)
      : solver_(std::move(solver)), process_(std::move(process)), memory_(process_->pid()) {}

  bool ReadOutput();

  const std::string solver_;
  const std::unique_ptr<ChildProcess> process_;
  const ResidentMemory memory_;
  FileDescriptor socket_, cancel_, lifeline_, output_;
  FrameReader frames_;
  bool loaded_ = false;
  std::string output_line_;  // What has come of the plugin's current line.
  size_t output_size_ = 0;   // In this call.
};

}  // namespace puzzled::daemon
