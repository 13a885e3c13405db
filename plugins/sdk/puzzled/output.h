#pragma once

#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <string>
#include <type_traits>

#include "absl/strings/string_view.h"

namespace puzzled {

// Gathers text from pieces, which are strings, characters and integers: out(steps, " moves", '\n').
// It is several times as quick as appending to a std::string, and a replay does little else.
class Output {
 public:
  template <typename... Pieces>
  void operator()(const Pieces&... pieces) {
    const size_t max_bytes = (0 + ... + MaxBytes(pieces));
    if (size_ + max_bytes > buffer_.size()) [[unlikely]] {
      buffer_.resize(2 * (size_ + max_bytes));
    }
    char* end = buffer_.data() + size_;
    ((end = Put(pieces, end)), ...);
    size_ = end - buffer_.data();
  }

 protected:
  std::string buffer_;
  size_t size_ = 0;

 private:
  static constexpr size_t kMaxDigits = 20;

  template <typename Piece>
  static absl::string_view View(const Piece& piece) {
    if constexpr (std::is_convertible_v<Piece, const char*>) {
      return piece;
    } else {
      return {piece.data(), piece.size()};
    }
  }

  template <typename Piece>
  static size_t MaxBytes(const Piece& piece) {
    if constexpr (std::integral<Piece>) {
      return kMaxDigits;
    } else {
      return View(piece).size();
    }
  }

  template <typename Piece>
  static char* Put(const Piece& piece, char* at) {
    if constexpr (std::same_as<Piece, char>) {
      *at = piece;
      return at + 1;
    } else if constexpr (std::integral<Piece>) {
      if (piece < 0 || piece > 9) return std::to_chars(at, at + kMaxDigits, piece).ptr;
      *at = static_cast<char>('0' + piece);
      return at + 1;
    } else {
      const absl::string_view text = View(piece);
      if (!text.empty()) std::memcpy(at, text.data(), text.size());
      return at + text.size();
    }
  }
};

}  // namespace puzzled
