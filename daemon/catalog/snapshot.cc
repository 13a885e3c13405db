#include "daemon/catalog/snapshot.h"

// The calls of OpenSSL 3 first load its providers, which is a tenth of a private daemon's start.
#define OPENSSL_API_COMPAT 10101

#include <fcntl.h>
#include <openssl/sha.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <array>
#include <string>

#include "absl/strings/escaping.h"
#include "common/arguments.h"
#include "common/status_macros.h"
#include "daemon/catalog/elf_check.h"

namespace puzzled::daemon {
namespace {

constexpr off_t kLargestPlugin = off_t{1} << 30;

absl::StatusOr<std::string> ReadPlugin(const std::filesystem::path& path, bool shared) {
  // Non-blocking, or a FIFO would hold up the open.
  const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!file.valid() || fstat(file.get(), &status) != 0) return SystemError("it cannot be opened");
  if (!S_ISREG(status.st_mode)) return absl::InvalidArgumentError("it is not a regular file");
  if (shared && (status.st_mode & S_IWOTH) != 0) return absl::PermissionDeniedError(kExposed);
  if (std::error_code ignored; shared && AnyoneMayWrite(canonical(path, ignored).parent_path())) {
    return absl::PermissionDeniedError("it leads into a folder that anyone may write to");
  }
  if (status.st_size > kLargestPlugin) return absl::InvalidArgumentError("it is over 1 GiB");
  std::string bytes;
  if (!ReadBlock(file.get(), status.st_size, bytes)) return SystemError("it cannot be read");
  return bytes;
}

std::string BuildId(absl::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256_CTX context;
  SHA256_Init(&context);
  SHA256_Update(&context, bytes.data(), bytes.size());
  SHA256_Final(digest.data(), &context);
  return absl::BytesToHexString({reinterpret_cast<const char*>(digest.data()), 8});
}

}  // namespace

bool AnyoneMayWrite(const std::filesystem::path& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && (status.st_mode & S_IWOTH) != 0;
}

absl::StatusOr<std::shared_ptr<PluginImage>> TakeSnapshot(const std::filesystem::path& path,
                                                          bool shared) {
  auto image = std::make_shared<PluginImage>();
  image->name = path.stem();
  if (!IsSolverName(image->name)) return absl::InvalidArgumentError(kSolverNameRule);
  ASSIGN_OR_RETURN(const std::string bytes, ReadPlugin(path, shared));
  RETURN_IF_ERROR(CheckElf(bytes));
  image->build = BuildId(bytes);

  const std::string label = image->name.substr(0, 64) + "-" + image->build + ".so";
  image->file = FileDescriptor(memfd_create(label.c_str(), MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!image->file.valid() || !WriteAll(image->file.get(), bytes) ||
      fcntl(image->file.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK) != 0) {
    return SystemError("it cannot be copied into memory");
  }
  return image;
}

}  // namespace puzzled::daemon
