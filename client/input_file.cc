#include "client/input_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <utility>

#include "common/status_macros.h"
#include "common/units.h"

namespace puzzled::client {
namespace {

constexpr off_t kMaxSpoolBytes = off_t{1} << 30;

bool IsReadableWithin(int descriptor, int milliseconds) {
  pollfd ready = {descriptor, POLLIN, 0};
  return poll(&ready, 1, milliseconds) > 0;
}

}  // namespace

absl::StatusOr<InputFile> InputFile::Open(const std::string& path) {
  InputFile file;
  file.name_ = path == "-" ? "<stdin>" : path;
  file.descriptor_ = FileDescriptor(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file.descriptor_.valid() || fstat(file.descriptor(), &status) != 0) return file.Error();
  if (S_ISDIR(status.st_mode)) {
    errno = EISDIR;
    return file.Error();
  }
  if (S_ISREG(status.st_mode)) file.start_ = lseek(file.descriptor(), 0, SEEK_CUR);
  return file;
}

absl::StatusOr<InputFile> InputFile::FromBytes(std::string name, absl::string_view bytes) {
  InputFile file;
  file.name_ = std::move(name);
  file.descriptor_ = FileDescriptor(memfd_create("input", MFD_CLOEXEC));
  file.start_ = 0;
  if (WriteAll(file.descriptor(), bytes) && file.Rewind()) return file;
  return SystemError("cannot keep " + file.name_ + " in memory");
}

void InputFile::Spool() {
  if (start_ || spool_.valid() || taken_ > 0) return;
  const char* folder = std::getenv("TMPDIR");
  spool_ = FileDescriptor(
      open(folder != nullptr ? folder : "/tmp", O_TMPFILE | O_RDWR | O_CLOEXEC, 0600));
  *has_room_ = spool_.valid();
}

absl::Status InputFile::Read(std::string& block, int stop, size_t max_bytes) {
  if (given_ < taken_) {
    if (!ReadBlock(spool_.get(), max_bytes, block)) return Error();
    given_ += std::ssize(block);
    return absl::OkStatus();
  }
  std::array<pollfd, 2> ready = {{{descriptor(), POLLIN, 0}, {stop, POLLIN, 0}}};
  while (!ended_ && poll(ready.data(), ready.size(), -1) < 0) {
    if (errno != EINTR) return Error();
  }
  if (ended_ || ready[1].revents != 0) {
    block.clear();
    return absl::OkStatus();
  }
  if (!ReadBlock(descriptor(), max_bytes, block)) return Error();
  ended_ = block.empty();
  taken_ += std::ssize(block);
  given_ = taken_;
  if (spool_.valid() && (taken_ > kMaxSpoolBytes || !WriteAll(spool_.get(), block))) spool_ = {};
  *has_room_ = spool_.valid() && taken_ < kMaxSpoolBytes / 10 * 9;
  return absl::OkStatus();
}

absl::StatusOr<std::string> InputFile::ReadAll(size_t max_bytes) {
  std::string bytes;
  std::string block;
  do {
    RETURN_IF_ERROR(Read(block));
    bytes += block;
    if (bytes.size() > max_bytes) {
      return absl::InvalidArgumentError(name_ + ": it is larger than " + FormatSize(max_bytes));
    }
  } while (!block.empty());
  return bytes;
}

bool InputFile::Rewind() {
  if (start_) {
    given_ = 0;
    taken_ = 0;
    ended_ = false;
    return lseek(descriptor(), *start_, SEEK_SET) == *start_;
  }
  if (taken_ > 0 && lseek(spool_.get(), 0, SEEK_SET) != 0) return false;
  given_ = 0;
  return true;
}

bool InputFile::MayGather() const {
  return start_ || (*has_room_ && !is_terminal() && IsReadableWithin(descriptor(), 0));
}

absl::StatusOr<bool> InputFile::Gather() {
  constexpr int kPatienceInMilliseconds = 100;
  if (start_) return true;
  for (std::string block; !ended_ && *has_room_;) {
    if (given_ == taken_ && !IsReadableWithin(descriptor(), kPatienceInMilliseconds)) break;
    RETURN_IF_ERROR(Read(block));
  }
  return ended_ && spool_.valid();
}

absl::StatusOr<InputFile> InputFile::OpenAgain() const {
  // Unlike a duplicate, this has an offset of its own.
  const std::string path = "/proc/self/fd/" + std::to_string(start_ ? descriptor() : spool_.get());
  InputFile file;
  file.name_ = name_;
  file.descriptor_ = FileDescriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  file.start_ = start_.value_or(0);
  if (file.descriptor_.valid() && file.Rewind()) return file;
  return Error();
}

absl::Status InputFile::Error() const {
  return SystemError(name_, absl::StatusCode::kInvalidArgument);
}

}  // namespace puzzled::client
