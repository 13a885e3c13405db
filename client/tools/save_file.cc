#include "client/tools/save_file.h"

#include <fcntl.h>

#include "common/file_descriptor.h"

namespace puzzled::client {

absl::Status SaveFile(const std::filesystem::path& path, absl::string_view bytes, bool overwrite) {
  std::error_code shows_in_open;
  std::filesystem::create_directories(path.parent_path(), shows_in_open);
  FileDescriptor file(
      open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | (overwrite ? O_TRUNC : O_EXCL), 0666));
  if (file.valid() && WriteAll(file.get(), bytes) && close(file.Release()) == 0) {
    return absl::OkStatus();
  }
  return SystemError("cannot write " + path.string(), absl::StatusCode::kInvalidArgument);
}

}  // namespace puzzled::client
