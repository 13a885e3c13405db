#include "common/charset.h"

#include <cerrno>
#include <cstdint>
#include <system_error>

namespace puzzled {

CharsetConverter::CharsetConverter(const char* from, const char* to)
    : converter_(iconv_open(to, from)) {
  if (reinterpret_cast<intptr_t>(converter_) != -1) return;
  throw std::system_error(errno, std::generic_category(), std::string("cannot read ") + from);
}

CharsetConverter::Stop CharsetConverter::Convert(absl::string_view& bytes, size_t most_bytes,
                                                 std::string& converted) {
  char* in = const_cast<char*>(bytes.data());
  size_t in_left = bytes.size();
  const size_t old_size = converted.size();
  converted.resize(old_size + most_bytes);
  char* out = converted.data() + old_size;
  size_t out_left = most_bytes;
  const bool failed = iconv(converter_, &in, &in_left, &out, &out_left) == static_cast<size_t>(-1);
  const int error = failed ? errno : 0;
  converted.resize(converted.size() - out_left);
  bytes.remove_prefix(bytes.size() - in_left);
  if (error == EILSEQ) return kInvalid;
  return error == EINVAL ? kCutShort : kDone;
}

}  // namespace puzzled
