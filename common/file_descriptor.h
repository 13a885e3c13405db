#pragma once

#include <unistd.h>

#include <cstddef>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace puzzled {

// Owns a file descriptor. Everything made here is close-on-exec.
class FileDescriptor {
 public:
  FileDescriptor() = default;
  explicit FileDescriptor(int fd) : fd_(fd) {}
  FileDescriptor(FileDescriptor&& other) noexcept : fd_(other.Release()) {}
  FileDescriptor& operator=(FileDescriptor other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~FileDescriptor() {
    if (valid()) close(fd_);
  }

  bool valid() const { return fd_ >= 0; }
  int get() const { return fd_; }
  int Release() { return std::exchange(fd_, -1); }

 private:
  int fd_ = -1;
};

struct Pipe {
  FileDescriptor read_end;
  FileDescriptor write_end;
};

struct SocketPair {
  FileDescriptor ours;
  FileDescriptor theirs;
};

// "WHAT: No such file or directory", from errno.
absl::Status SystemError(absl::string_view what,
                         absl::StatusCode code = absl::StatusCode::kInternal);

// Whether a SystemError says that descriptors, processes or memory have run out.
bool IsShortage(const absl::Status& error);

absl::StatusOr<Pipe> MakePipe();
absl::StatusOr<SocketPair> MakeSocketPair();
void SetNonBlocking(int fd);

// Waits for data and reads up to `max_size` bytes into `block`, which is empty at the end of the
// file. False, with errno set, on failure.
bool ReadBlock(int fd, size_t max_size, std::string& block);

// Reads to the end of the file, or until `text` has `max_size` bytes. False as above.
bool ReadAll(int fd, size_t max_size, std::string& text);

// False, with errno set, on failure.
bool WriteAll(int fd, absl::string_view bytes);

}  // namespace puzzled
