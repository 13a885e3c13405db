#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "puzzled/internal/permutes/labels.h"

namespace puzzled::internal {

// Strings of bytes, all of one length, numbered from 0 in the order that they came.
class LabelSet {
 public:
  explicit LabelSet(size_t length = 0) : length_(length), slots_(16) {}

  uint32_t size() const { return size_; }
  uint64_t bytes() const { return items_.size() + slots_.size() * sizeof(uint32_t); }

  // It lasts until the next Add.
  LabelSpan operator[](uint32_t number) const {
    return {items_.data() + size_t{number} * length_, length_};
  }

  std::optional<uint32_t> Find(LabelSpan labels) const;

  // Its number, which is the last if it is new.
  uint32_t Add(LabelSpan labels);

 private:
  // The slot that has `labels`, or the empty one where they would go.
  size_t Probe(LabelSpan labels) const;

  size_t length_;
  uint32_t size_ = 0;
  std::vector<uint8_t> items_;
  std::vector<uint32_t> slots_;  // Each is a number plus 1, or 0.
};

}  // namespace puzzled::internal
