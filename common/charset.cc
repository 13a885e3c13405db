#include "common/charset.h"

#include <array>
#include <cerrno>
#include <cstdint>
#include <system_error>

namespace puzzled {

CharsetConverter::CharsetConverter(const char* from, const char* to)
    : converter_(iconv_open(to, from)) {
  if (reinterpret_cast<intptr_t>(converter_) != -1) return;
  throw std::system_error(errno, std::generic_category(), std::string("cannot read ") + from);
}

CharsetConverter::Stop CharsetConverter::Convert(absl::string_view& bytes, std::string& converted) {
  char* in = const_cast<char*>(bytes.data());
  size_t in_left = bytes.size();
  int error = E2BIG;
  while (error == E2BIG) {
    std::array<char, 1 << 15> block;
    char* out = block.data();
    size_t out_left = block.size();
    const size_t result = iconv(converter_, &in, &in_left, &out, &out_left);
    error = result == static_cast<size_t>(-1) ? errno : 0;
    converted.append(block.data(), out);
  }
  bytes.remove_prefix(bytes.size() - in_left);
  if (error == EILSEQ) return kInvalid;
  return error == EINVAL ? kCutShort : kDone;
}

}  // namespace puzzled
