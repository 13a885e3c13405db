#pragma once

#include <cstddef>

#include "absl/strings/string_view.h"
#include "puzzled/output.h"

namespace puzzled::internal {

// An Output, as its owner sees it.
class TextBuffer : public Output {
 public:
  size_t size() const { return size_; }
  absl::string_view text() const { return {buffer_.data(), size_}; }
  void Truncate(size_t size) { size_ = size; }
  void Clear() { size_ = 0; }
};

}  // namespace puzzled::internal
