#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>

namespace puzzled::daemon {

// Tables on disk. Any daemon may read, write or delete the files at any time. One is used only if
// it is whole, of this version and saved under this very name, so the worst that can happen to the
// cache costs a rebuild. Thread-safe.
class TableCache {
 public:
  // With an empty path there is no cache.
  explicit TableCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // A file's name for the table that a plugin build knows by `key`. No other build can get it.
  static std::string NameFor(const std::string& build, const std::string& key, uint64_t bytes);

  bool Has(const std::string& name) const;

  // Copies the table into the file `memory`. False unless it is sound and has exactly `bytes`, and
  // then `memory` may hold anything.
  bool Load(const std::string& name, int memory, uint64_t bytes) const;

  // Puts the first `bytes` of `memory` in place at once or not at all, and deletes the files least
  // lately used if the cache has grown too large. Failure is silent.
  void Save(const std::string& name, int memory, uint64_t bytes) const;

  void Remove(const std::string& name) const;

 private:
  std::filesystem::path PathOf(const std::string& name) const;
  void Evict() const;

  const std::filesystem::path folder_;
};

}  // namespace puzzled::daemon
