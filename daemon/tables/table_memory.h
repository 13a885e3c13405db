#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "common/file_descriptor.h"

namespace puzzled::daemon {

// The memory of one table: a nameless file that workers map, and that none of them can enlarge.
// Destroying it frees the pages, whoever still maps them.
class TableMemory {
 public:
  // Zeros. Null if there is no descriptor or no room for it.
  static std::shared_ptr<TableMemory> Make(uint64_t bytes);

  ~TableMemory();

  int descriptor() const { return file_.get(); }

  // Cuts it to `bytes` and makes it read-only for good. False while anyone maps it for writing.
  bool Seal(uint64_t bytes) const;

  // Turns the first `bytes` back into zeros.
  void Clear(uint64_t bytes) const;

 private:
  explicit TableMemory(FileDescriptor file) : file_(std::move(file)) {}

  FileDescriptor file_;
};

}  // namespace puzzled::daemon
