#pragma once

#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "client/target.h"
#include "common/child_process.h"
#include "common/file_descriptor.h"

namespace puzzled::client {

// Says what is wrong, if that cannot be a Target's plugin_file. The `advice` is for a file that
// is no plugin at all; examples of plugins' files follow it.
absl::Status CheckPluginFile(const std::string& path, absl::string_view advice);

// A daemon for this process alone. It ends with this object, or with the process, however that
// ends.
class PrivateDaemon {
 public:
  // Unless `target` names folders it has the bundled plugins; with a `solver`, it loads no other.
  // Does not wait: the first call does.
  static absl::StatusOr<std::unique_ptr<PrivateDaemon>> Start(
      const Target& target, const std::optional<std::string>& solver);

  ~PrivateDaemon();

  // The connection to it. Call once.
  FileDescriptor TakeSocket() { return std::move(socket_); }

  bool HasEnded() { return process_->HasEnded(); }

 private:
  PrivateDaemon() = default;

  FileDescriptor socket_;
  FileDescriptor lifeline_;
  std::unique_ptr<ChildProcess> process_;
};

}  // namespace puzzled::client
