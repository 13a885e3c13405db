#pragma once

#include <iconv.h>

#include <string>

#include "absl/strings/string_view.h"

namespace puzzled {

// The C library's converter between two character sets. For one thread.
class CharsetConverter {
 public:
  // Why a conversion stopped.
  enum Stop { kDone, kInvalid, kCutShort };

  // The names are iconv's. Throws std::system_error if the system lacks one.
  CharsetConverter(const char* from, const char* to);
  CharsetConverter(const CharsetConverter&) = delete;
  CharsetConverter& operator=(const CharsetConverter&) = delete;
  ~CharsetConverter() { iconv_close(converter_); }

  // Takes whole characters from the front of `bytes`, and appends them to `converted`.
  Stop Convert(absl::string_view& bytes, std::string& converted);

 private:
  const iconv_t converter_;
};

}  // namespace puzzled
