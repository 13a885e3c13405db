#include "daemon/tables/table_cache.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <optional>
#include <tuple>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/file_descriptor.h"

namespace puzzled::daemon {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kMaxCachedBytes = uint64_t{2} << 30;
constexpr char kSuffix[] = ".table";

struct Header {
  std::array<char, 16> version = {"puzzled table 2"};
  uint64_t name_hash = 0;  // In case the file was renamed.
  uint64_t checksum = 0;
  std::array<uint64_t, 4> unused = {};

  bool operator==(const Header&) const = default;
};

Header HeaderFor(const std::string& name, uint64_t checksum) {
  return {.name_hash = XXH3_64bits(name.data(), name.size()), .checksum = checksum};
}

struct Position {
  int file;
  off_t offset;
};

// Returns the checksum of what was copied.
std::optional<uint64_t> Copy(Position from, Position to, uint64_t bytes) {
  std::vector<char> block(size_t{256} << 10);
  XXH3_state_t hash;
  XXH3_INITSTATE(&hash);
  XXH3_64bits_reset(&hash);
  while (bytes > 0) {
    const ssize_t size =
        pread(from.file, block.data(), std::min<uint64_t>(block.size(), bytes), from.offset);
    if (size <= 0 || pwrite(to.file, block.data(), size, to.offset) != size) return std::nullopt;
    XXH3_64bits_update(&hash, block.data(), size);
    from.offset += size;
    to.offset += size;
    bytes -= size;
  }
  return XXH3_64bits_digest(&hash);
}

}  // namespace

std::string TableCache::NameFor(const std::string& build, const std::string& key, uint64_t bytes) {
  const XXH128_hash_t hash = XXH3_128bits_withSeed(key.data(), key.size(), bytes);
  return absl::StrCat(build, "-", absl::Hex(hash.high64, absl::kZeroPad16),
                      absl::Hex(hash.low64, absl::kZeroPad16));
}

fs::path TableCache::PathOf(const std::string& name) const { return folder_ / (name + kSuffix); }

bool TableCache::Has(const std::string& name) const {
  return !folder_.empty() && access(PathOf(name).c_str(), R_OK) == 0;
}

bool TableCache::Load(const std::string& name, int memory, uint64_t bytes) const {
  // Non-blocking, or a FIFO would hold up the open.
  const FileDescriptor file(open(PathOf(name).c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  Header header;
  if (fstat(file.get(), &status) != 0) return false;
  if (static_cast<uint64_t>(status.st_size) != sizeof header + bytes) return false;
  if (read(file.get(), &header, sizeof header) != sizeof header) return false;
  const std::optional<uint64_t> checksum = Copy({file.get(), sizeof header}, {memory, 0}, bytes);
  return checksum && header == HeaderFor(name, *checksum);
}

void TableCache::Save(const std::string& name, int memory, uint64_t bytes) const {
  // A table that is larger than the whole cache would push out all the others, and then itself.
  if (folder_.empty() || sizeof(Header) + bytes > kMaxCachedBytes) return;
  std::error_code ignored;
  fs::create_directories(folder_, ignored);
  std::string temporary = PathOf(name).string() + ".XXXXXX";
  const FileDescriptor file(mkostemp(temporary.data(), O_CLOEXEC));
  if (!file.valid()) return;
  const std::optional<uint64_t> checksum = Copy({memory, 0}, {file.get(), sizeof(Header)}, bytes);
  const Header header = HeaderFor(name, checksum.value_or(0));
  // There is no fsync: what a power cut tears, the checksum catches.
  const bool whole = checksum && pwrite(file.get(), &header, sizeof header, 0) == sizeof header;
  if (!whole || rename(temporary.c_str(), PathOf(name).c_str()) != 0) unlink(temporary.c_str());
  Evict();
}

void TableCache::Remove(const std::string& name) const {
  if (!folder_.empty()) unlink(PathOf(name).c_str());
}

// Also clears away what a killed writer left, and the files of older versions.
void TableCache::Evict() const {
  // Many tiny files take their room too.
  constexpr uint64_t kMinCountedBytes = uint64_t{256} << 10;
  std::vector<std::tuple<time_t, uint64_t, fs::path>> files;
  std::error_code error;
  for (fs::directory_iterator item(folder_, error), end; !error && item != end;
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
    total += std::max(size, kMinCountedBytes);
    if (total > kMaxCachedBytes) fs::remove(path, error);
  }
}

}  // namespace puzzled::daemon
