#include "puzzled/internal/tables/cache.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <filesystem>
#include <tuple>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/file_descriptor.h"

namespace puzzled::internal {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kMostCachedBytes = uint64_t{2} << 30;
constexpr char kSuffix[] = ".table";

struct alignas(64) Header {
  std::array<char, 16> version = {"puzzled table 1"};
  uint64_t identity = 0;  // Of the build and the key, in case the file was renamed.
  uint64_t checksum = 0;
  std::array<uint64_t, 4> unused = {};

  bool operator==(const Header&) const = default;
};

uint64_t Identity(const std::string& prefix, const std::string& key) {
  const std::string text = absl::StrCat(fs::path(prefix).filename().native(), "/", key);
  return XXH3_64bits(text.data(), text.size());
}

std::string PathFor(const std::string& prefix, const std::string& key) {
  return absl::StrCat(prefix, "-", absl::Hex(Identity(prefix, key), absl::kZeroPad16), kSuffix);
}

int64_t Modified(const struct stat& status) {
  return status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec;
}

// Also clears away what a killed writer left.
void Evict(const fs::path& folder) {
  std::vector<std::tuple<time_t, uint64_t, fs::path>> files;
  std::error_code error;
  for (fs::directory_iterator item(folder, error), end; !error && item != end;
       item.increment(error)) {
    struct stat status{};
    if (absl::StrContains(item->path().filename().native(), kSuffix) &&
        stat(item->path().c_str(), &status) == 0) {
      files.emplace_back(std::max(status.st_atime, status.st_mtime), status.st_size, item->path());
    }
  }
  std::sort(files.rbegin(), files.rend());
  uint64_t total = 0;
  for (const auto& [used, size, path] : files) {
    total += size;
    if (total > kMostCachedBytes) fs::remove(path, error);
  }
}

}  // namespace

std::shared_ptr<const CachedBytes> CachedBytes::Open(const std::string& prefix,
                                                     const std::string& key, size_t size) {
  if (prefix.empty()) return nullptr;
  std::shared_ptr<CachedBytes> bytes(new CachedBytes());
  bytes->file_ = open(PathFor(prefix, key).c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  bytes->mapping_size_ = sizeof(Header) + size;
  struct stat status{};
  if (fstat(bytes->file_, &status) != 0 ||
      static_cast<size_t>(status.st_size) != bytes->mapping_size_)
    return nullptr;
  bytes->modified_ = Modified(status);
  void* mapping =
      mmap(nullptr, bytes->mapping_size_, PROT_READ, MAP_SHARED | MAP_POPULATE, bytes->file_, 0);
  if (mapping == MAP_FAILED) return nullptr;
  bytes->mapping_ = mapping;
  const Header expected = {.identity = Identity(prefix, key),
                           .checksum = XXH3_64bits(bytes->data(), size)};
  return *static_cast<const Header*>(mapping) == expected ? bytes : nullptr;
}

void CachedBytes::Save(const std::string& prefix, const std::string& key,
                       std::initializer_list<std::span<const std::byte>> parts) {
  if (prefix.empty()) return;
  XXH3_state_t hash;
  XXH3_INITSTATE(&hash);
  XXH3_64bits_reset(&hash);
  for (const auto part : parts) XXH3_64bits_update(&hash, part.data(), part.size());
  const Header header = {.identity = Identity(prefix, key), .checksum = XXH3_64bits_digest(&hash)};

  const fs::path path = PathFor(prefix, key);
  std::error_code ignored;
  fs::create_directories(path.parent_path(), ignored);
  std::string draft = path.string() + ".XXXXXX";
  const FileDescriptor file(mkostemp(draft.data(), O_CLOEXEC));
  if (!file.valid()) return;
  const auto write = [&](std::span<const std::byte> part) {
    return WriteAll(file.get(), {reinterpret_cast<const char*>(part.data()), part.size()});
  };
  // There is no fsync: what a power cut tears, the checksum catches.
  const bool whole =
      write(std::as_bytes(std::span(&header, 1))) && std::all_of(parts.begin(), parts.end(), write);
  if (!whole || rename(draft.c_str(), path.c_str()) != 0) unlink(draft.c_str());
  Evict(path.parent_path());
}

void CachedBytes::Remove(const std::string& prefix, const std::string& key) {
  if (!prefix.empty()) unlink(PathFor(prefix, key).c_str());
}

CachedBytes::~CachedBytes() {
  if (mapping_ != nullptr) munmap(mapping_, mapping_size_);
  if (file_ >= 0) close(file_);
}

const uint8_t* CachedBytes::data() const {
  return static_cast<const uint8_t*>(mapping_) + sizeof(Header);
}

bool CachedBytes::IsUntouched() const {
  struct stat status{};
  return fstat(file_, &status) == 0 && Modified(status) == modified_ &&
         static_cast<size_t>(status.st_size) == mapping_size_;
}

}  // namespace puzzled::internal
