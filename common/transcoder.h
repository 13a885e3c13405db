#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "common/charset.h"

namespace puzzled {

// Turns a file in UTF-16 or UTF-32 into UTF-8, and passes any other as it is. A byte-order mark
// stays, as U+FEFF, and a unit that is no character becomes U+FFFD.
//
// The result does not depend on where the input is cut.
class Transcoder {
 public:
  // The name of the encoding whose byte-order mark a file begins with, or null.
  static const char* MarkedEncoding(absl::string_view start);

  // Converts the file's next `bytes`. The result may point into them, and lasts until the next
  // call.
  absl::string_view Convert(absl::string_view bytes, bool at_end);

  // The bytes that do not yet make a character.
  absl::string_view unread() const { return unread_; }

 private:
  // Leaves `unit_size_` at 0 if it takes more bytes to tell.
  void DetectEncoding(bool at_end);
  void ConvertUnread();

  size_t unit_size_ = 0;
  std::optional<CharsetConverter> converter_;  // For units of more than a byte.
  std::string unread_;
  std::string converted_;
};

}  // namespace puzzled
