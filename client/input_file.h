#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <string>

#include "absl/status/statusor.h"
#include "common/file_descriptor.h"

namespace puzzled::client {

// A file that the user named, or standard input for "-".
struct InputFile {
  static absl::StatusOr<InputFile> Open(const std::string& path) {
    InputFile file;
    file.name = path == "-" ? "<stdin>" : path;
    file.descriptor = FileDescriptor(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                 : open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status{};
    if (!file.descriptor.valid() || fstat(file.descriptor.get(), &status) != 0) return file.Error();
    errno = EISDIR;
    if (S_ISDIR(status.st_mode)) return file.Error();
    return file;
  }

  // From errno.
  absl::Status Error() const { return SystemError(name, absl::StatusCode::kInvalidArgument); }

  std::string name;
  FileDescriptor descriptor;
};

}  // namespace puzzled::client
