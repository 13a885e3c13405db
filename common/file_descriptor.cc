#include "common/file_descriptor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"

namespace puzzled {
namespace {

constexpr char kShortageKey[] = "puzzled/shortage";

// After a failed read or write: whether to try again. Inherited descriptors may be non-blocking.
bool WaitToRetry(int fd, int16_t events) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd ready = {fd, events, 0};
  return poll(&ready, 1, -1) >= 0 || errno == EINTR;
}

}  // namespace

absl::Status SystemError(absl::string_view what, absl::StatusCode code) {
  const int number = errno;
  absl::Status error(code, absl::StrCat(what, ": ", std::generic_category().message(number)));
  if (number == EMFILE || number == ENFILE || number == EAGAIN || number == ENOMEM) {
    error.SetPayload(kShortageKey, absl::Cord());
  }
  return error;
}

bool IsShortage(const absl::Status& error) { return error.GetPayload(kShortageKey).has_value(); }

absl::StatusOr<Pipe> MakePipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return SystemError("cannot make a pipe");
  return Pipe{FileDescriptor(ends[0]), FileDescriptor(ends[1])};
}

absl::StatusOr<SocketPair> MakeSocketPair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return SystemError("cannot make a socket pair");
  }
  // Room for a few blocks of a replay lets the two sides work at once. The kernel may grant less.
  constexpr int kBufferSize = 1 << 20;
  for (const int end : ends) {
    setsockopt(end, SOL_SOCKET, SO_SNDBUF, &kBufferSize, sizeof kBufferSize);
  }
  return SocketPair{FileDescriptor(ends[0]), FileDescriptor(ends[1])};
}

void SetNonBlocking(int fd) { fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) | O_NONBLOCK); }

bool ReadBlock(int fd, size_t max_size, std::string& block) {
  block.resize(max_size);
  ssize_t size = 0;
  while ((size = read(fd, block.data(), max_size)) < 0) {
    if (!WaitToRetry(fd, POLLIN)) return false;
  }
  block.resize(size);
  return true;
}

bool ReadAll(int fd, size_t max_size, std::string& text) {
  constexpr size_t kBlockSize = 4096;
  text.clear();
  std::string block;
  do {
    if (!ReadBlock(fd, std::min(kBlockSize, max_size - text.size()), block)) return false;
    text += block;
  } while (!block.empty() && text.size() < max_size);
  return true;
}

bool WriteAll(int fd, absl::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t size = write(fd, bytes.data(), bytes.size());
    if (size >= 0) {
      bytes.remove_prefix(size);
    } else if (!WaitToRetry(fd, POLLOUT)) {
      return false;
    }
  }
  return true;
}

}  // namespace puzzled
