#include "common/transcoder.h"

#include <array>

#include "absl/strings/match.h"

namespace puzzled {
namespace {

struct Mark {
  absl::string_view bytes;  // One unit of the encoding.
  const char* name;
};
constexpr std::array<Mark, 4> kMarks = {{{{"\xFF\xFE\0\0", 4}, "UTF-32LE"},
                                         {{"\0\0\xFE\xFF", 4}, "UTF-32BE"},
                                         {{"\xFF\xFE", 2}, "UTF-16LE"},
                                         {{"\xFE\xFF", 2}, "UTF-16BE"}}};

}  // namespace

const char* Transcoder::MarkedEncoding(absl::string_view start) {
  if (absl::StartsWith(start, "\uFEFF")) return "UTF-8";
  for (const Mark& mark : kMarks) {
    if (absl::StartsWith(start, mark.bytes)) return mark.name;
  }
  return nullptr;
}

absl::string_view Transcoder::Convert(absl::string_view bytes, bool at_end) {
  if (unit_size_ == 1) return bytes;
  unread_.append(bytes.data(), bytes.size());
  converted_.clear();
  if (unit_size_ == 0) DetectEncoding(at_end);
  if (unit_size_ == 1) converted_.swap(unread_);
  if (unit_size_ > 1) ConvertUnread();
  return converted_;
}

void Transcoder::DetectEncoding(bool at_end) {
  for (const Mark& mark : kMarks) {
    if (absl::StartsWith(unread_, mark.bytes)) {
      unit_size_ = mark.bytes.size();
      converter_.emplace(mark.name, "UTF-8");
      return;
    }
    if (!at_end && absl::StartsWith(mark.bytes, unread_)) return;
  }
  if (!at_end && unread_.size() < 2) return;
  // UTF-16 with no mark shows in the zero half of its first character.
  const bool is_utf16 = unread_.size() >= 2 && (unread_[0] == 0) != (unread_[1] == 0);
  unit_size_ = is_utf16 ? 2 : 1;
  if (is_utf16) converter_.emplace(unread_[0] == 0 ? "UTF-16BE" : "UTF-16LE", "UTF-8");
}

void Transcoder::ConvertUnread() {
  absl::string_view rest = unread_;
  while (converter_->Convert(rest, converted_) == CharsetConverter::kInvalid) {
    converted_ += "\uFFFD";
    rest.remove_prefix(unit_size_);
  }
  unread_.erase(0, unread_.size() - rest.size());
}

}  // namespace puzzled
