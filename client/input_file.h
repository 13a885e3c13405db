#pragma once

#include <sys/types.h>

#include <atomic>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/file_descriptor.h"

namespace puzzled::client {

// A file that the user named, or standard input for "-". Its errors are INVALID_ARGUMENT.
class InputFile {
 public:
  static constexpr size_t kBlockSize = size_t{256} << 10;

  static absl::StatusOr<InputFile> Open(const std::string& path);
  static absl::StatusOr<InputFile> FromBytes(std::string name, absl::string_view bytes);

  const std::string& name() const { return name_; }
  int descriptor() const { return descriptor_.get(); }
  bool is_terminal() const { return isatty(descriptor()) != 0; }

  // Lets a pipe be rewound, by keeping what is read in a nameless temporary file: up to 1 GiB, and
  // for as long as there is room. Call it before the first Read.
  void Spool();

  // Waits for the next block. It is empty at the end, or once the descriptor `stop` is readable.
  absl::Status Read(std::string& block, int stop = -1, size_t max_bytes = kBlockSize);

  // All that is left, which must be no more than `max_bytes`.
  absl::StatusOr<std::string> ReadAll(size_t max_bytes);

  // Whether the next Read gives the first block again.
  [[nodiscard]] bool Rewind();

  // Whether Gather is worth trying. It may be called during a Read.
  bool MayGather() const;

  // Reads a pipe to its end, into the spool, unless it has to wait for that. Returns whether the
  // whole file is at hand.
  absl::StatusOr<bool> Gather();

  // Of one that has been gathered: the same bytes, to be read at the same time.
  absl::StatusOr<InputFile> OpenAgain() const;

 private:
  absl::Status Error() const;  // From errno.

  std::string name_;
  FileDescriptor descriptor_;
  std::optional<off_t> start_;  // Of a regular file.
  FileDescriptor spool_;
  off_t taken_ = 0;  // From the descriptor.
  off_t given_ = 0;  // Since the last Rewind.
  bool ended_ = false;
  // Whether there is a spool with room to spare.
  std::unique_ptr<std::atomic<bool>> has_room_ = std::make_unique<std::atomic<bool>>(false);
};

}  // namespace puzzled::client
