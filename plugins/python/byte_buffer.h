#pragma once

#include <cstddef>
#include <cstring>

#include "absl/container/inlined_vector.h"
#include "absl/strings/string_view.h"

namespace puzzled::python {

// Bytes that are written a few at a time, which takes a std::string several times as long.
class ByteBuffer {
 public:
  size_t size() const { return size_; }
  absl::string_view bytes() const { return {room_.data(), size_}; }

  // Where the next `count` bytes go. Those that were written there count after Advance.
  char* MakeRoom(size_t count) {
    if (size_ + count > room_.size()) [[unlikely]] {
      room_.resize(2 * (size_ + count));
    }
    return room_.data() + size_;
  }
  void Advance(size_t count) { size_ += count; }

  void PutByte(unsigned char byte) {
    *MakeRoom(1) = static_cast<char>(byte);
    Advance(1);
  }

  void Put(absl::string_view bytes) {
    std::memcpy(MakeRoom(bytes.size()), bytes.data(), bytes.size());
    Advance(bytes.size());
  }

 private:
  static constexpr size_t kUsualSize = 256;
  using Room = absl::InlinedVector<char, kUsualSize>;

  Room room_ = Room(kUsualSize);
  size_t size_ = 0;
};

}  // namespace puzzled::python
