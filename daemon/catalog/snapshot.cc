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
#include "common/installation.h"
#include "common/mutex.h"
#include "common/plugin_files.h"
#include "common/status_macros.h"
#include "daemon/catalog/elf_check.h"

namespace puzzled::daemon {
namespace {

constexpr off_t kMaxPluginBytes = off_t{1} << 30;
constexpr off_t kMaxScriptBytes = off_t{16} << 20;

// Refuses what it can without reading the file through.
absl::StatusOr<FileDescriptor> OpenPlugin(const std::filesystem::path& path,
                                          bool checks_permissions) {
  // Non-blocking, or a FIFO would hold up the open.
  FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!file.valid() || fstat(file.get(), &status) != 0) return SystemError("it cannot be opened");
  if (!S_ISREG(status.st_mode)) return absl::InvalidArgumentError("it is not a regular file");
  if (checks_permissions && (status.st_mode & S_IWOTH) != 0) {
    return absl::PermissionDeniedError(kWorldWritable);
  }
  if (std::error_code ignored;
      checks_permissions && AnyoneMayWrite(canonical(path, ignored).parent_path())) {
    return absl::PermissionDeniedError("it leads into a folder that anyone may write to");
  }
  if (IsScript(path)) {
    if (status.st_size > kMaxScriptBytes) return absl::InvalidArgumentError("it is over 16 MiB");
    return file;
  }
  if (status.st_size > kMaxPluginBytes) return absl::InvalidArgumentError("it is over 1 GiB");
  std::array<char, kElfHeaderSize> header{};
  const ssize_t size = pread(file.get(), header.data(), header.size(), 0);
  if (size < 0) return SystemError("it cannot be read");
  RETURN_IF_ERROR(CheckElfHeader({header.data(), static_cast<size_t>(size)}, status.st_size));
  return file;
}

// Returns the build's name, which comes from the bytes that were copied. That of a script follows
// its host's too, since its tables do.
absl::StatusOr<std::string> CopyAndSeal(int from, int to, absl::string_view host_build) {
  constexpr size_t kBlockSize = size_t{256} << 10;
  SHA256_CTX hash;
  SHA256_Init(&hash);
  SHA256_Update(&hash, host_build.data(), host_build.size());
  std::string block;
  // The file may be growing.
  for (off_t copied = 0; copied < kMaxPluginBytes; copied += std::ssize(block)) {
    if (!ReadBlock(from, kBlockSize, block)) return SystemError("it cannot be read");
    if (block.empty()) break;
    if (!WriteAll(to, block)) return SystemError("it cannot be copied into memory");
    SHA256_Update(&hash, block.data(), block.size());
  }
  if (fcntl(to, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK) != 0) {
    return SystemError("it cannot be copied into memory");
  }
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256_Final(digest.data(), &hash);
  return absl::BytesToHexString({reinterpret_cast<const char*>(digest.data()), 8});
}

absl::Status CheckCopy(int copy) {
  const off_t size = lseek(copy, 0, SEEK_END);
  if (size <= 0) return CheckElf("");
  void* const bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, copy, 0);
  if (bytes == MAP_FAILED) return SystemError("it cannot be copied into memory");
  absl::Status status = CheckElf({static_cast<const char*>(bytes), static_cast<size_t>(size)});
  munmap(bytes, size);
  return status;
}

absl::StatusOr<std::shared_ptr<PluginImage>> Copy(const std::filesystem::path& path,
                                                  bool checks_permissions,
                                                  std::shared_ptr<const PluginImage> host) {
  auto image = std::make_shared<PluginImage>();
  image->name = SolverNameOf(path);
  image->path = path;
  if (!IsSolverName(image->name)) return absl::InvalidArgumentError(kSolverNameRule);
  ASSIGN_OR_RETURN(const FileDescriptor file, OpenPlugin(path, checks_permissions));
  const std::string label = image->name.substr(0, 64) + path.extension().native();
  image->file = FileDescriptor(memfd_create(label.c_str(), MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!image->file.valid()) return SystemError("it cannot be copied into memory");
  ASSIGN_OR_RETURN(image->build,
                   CopyAndSeal(file.get(), image->file.get(), host != nullptr ? host->build : ""));
  if (host == nullptr) RETURN_IF_ERROR(CheckCopy(image->file.get()));
  image->host = std::move(host);
  return image;
}

// All the scripts share one copy.
absl::StatusOr<std::shared_ptr<const PluginImage>> SharedPythonHost() {
  static Mutex mutex;
  static std::weak_ptr<const PluginImage> shared;
  const MutexLock lock(mutex);
  if (std::shared_ptr<const PluginImage> host = shared.lock()) return host;
  if (std::error_code ignored; !exists(PythonHost(), ignored)) {
    return absl::FailedPreconditionError(
        "this puzzled was built without the host for rules in Python, which needs Python's headers "
        "and pybind11");
  }
  ASSIGN_OR_RETURN(std::shared_ptr<const PluginImage> host,
                   Copy(PythonHost(), /*checks_permissions=*/false, nullptr));
  shared = host;
  return host;
}

}  // namespace

bool AnyoneMayWrite(const std::filesystem::path& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && (status.st_mode & S_IWOTH) != 0;
}

absl::StatusOr<std::shared_ptr<PluginImage>> TakeSnapshot(const std::filesystem::path& path,
                                                          bool checks_permissions) {
  if (!IsScript(path)) return Copy(path, checks_permissions, nullptr);
  ASSIGN_OR_RETURN(std::shared_ptr<const PluginImage> host, SharedPythonHost());
  return Copy(path, checks_permissions, std::move(host));
}

}  // namespace puzzled::daemon
