// Files that any process may read, write or delete at any time. One is used only if it is whole, of
// this version and for this very key; so the worst that can happen to the cache costs a rebuild.

#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>

namespace puzzled::internal {

// A file's payload, mapped.
class CachedBytes {
 public:
  // Null unless the file is there and sound, with a payload of `size` bytes.
  static std::shared_ptr<const CachedBytes> Open(const std::string& prefix, const std::string& key,
                                                 size_t size);

  // Puts the file in place at once or not at all, and deletes those least lately used if the cache
  // has grown too large. Failure is silent.
  static void Save(const std::string& prefix, const std::string& key,
                   std::initializer_list<std::span<const std::byte>> parts);

  static void Remove(const std::string& prefix, const std::string& key);

  CachedBytes(const CachedBytes&) = delete;
  CachedBytes& operator=(const CachedBytes&) = delete;
  ~CachedBytes();

  // Aligned to 64 bytes.
  const uint8_t* data() const;

  // False if the file has been written to since it was checked. Deleting or replacing it is
  // harmless.
  bool IsUntouched() const;

 private:
  CachedBytes() = default;

  int file_ = -1;
  void* mapping_ = nullptr;
  size_t mapping_size_ = 0;
  int64_t modified_ = 0;
};

}  // namespace puzzled::internal
