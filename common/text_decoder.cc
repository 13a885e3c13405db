#include "common/text_decoder.h"

#include <algorithm>
#include <array>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/text.h"

namespace puzzled {
namespace {

constexpr char32_t kControlZ = 0x1A;
constexpr char32_t kByteOrderMark = 0xFEFF;
constexpr char kReplacement[] = "\uFFFD";

struct Mark {
  absl::string_view bytes;  // One unit of the encoding.
  const char* name;
};
constexpr std::array<Mark, 4> kMarks = {{{{"\xFF\xFE\0\0", 4}, "UTF-32LE"},
                                         {{"\0\0\xFE\xFF", 4}, "UTF-32BE"},
                                         {{"\xFF\xFE", 2}, "UTF-16LE"},
                                         {{"\xFE\xFF", 2}, "UTF-16BE"}}};

bool NeedsWork(unsigned char byte) {
  // No short circuit, so that the loop in CleanPrefix is vectorized.
  return (static_cast<int>(static_cast<unsigned char>(byte - ' ') > '~' - ' ') &
          static_cast<int>(byte != '\n')) != 0;
}

// The number of bytes at the start that are right as they are. Most files are nothing else.
size_t CleanPrefix(absl::string_view bytes) {
  constexpr size_t kStride = 32;
  size_t size = 0;
  for (; size + kStride <= bytes.size(); size += kStride) {
    unsigned char work = 0;
    for (size_t i = 0; i < kStride; ++i) work |= NeedsWork(bytes[size + i]) ? 1 : 0;
    if (work != 0) break;
  }
  while (size < bytes.size() && !NeedsWork(bytes[size])) ++size;
  return size;
}

// The spaces that typesetters put between the thousands.
bool GroupsDigits(char32_t code) {
  return code == 0x00A0 || code == 0x2007 || code == 0x2009 || code == 0x202F;
}

// The ASCII character that `code` stands in for, or `code` itself.
char32_t Plain(char32_t code) {
  if (code >= U'！' && code <= U'～') return code - U'！' + '!';
  if (code >= 0x2000 && code <= 0x200B) return ' ';  // Typographic spaces.
  if (code >= 0x2010 && code <= 0x2013) return '-';  // Hyphens and the en dash.
  switch (code) {
    case '\t':
    case '\v':
    case '\f':
    case 0x00A0:          // No-break space.
    case 0x202F:          // Narrow no-break space.
    case 0x3000:          // Ideographic space.
    case 0x200E:          // Left-to-right mark.
    case kByteOrderMark:  // Where files were joined.
      return ' ';
    case '\r':
    case 0x0085:  // Next line.
    case 0x2028:  // Line separator.
    case 0x2029:  // Paragraph separator.
      return '\n';
    case U'−':
      return '-';
    case U'“':
    case U'”':
      return '"';
    case U'‘':
    case U'’':
      return '\'';
    default:
      return code;
  }
}

}  // namespace

void TextDecoder::Decode(absl::string_view bytes, std::string& text) {
  if (!fault_.empty()) return;
  if (encoding_.unit_size == 1 && pending_.empty()) {
    bytes.remove_prefix(DecodeUtf8(bytes, /*at_end=*/false, text));
  }
  pending_.append(bytes.data(), bytes.size());
  DecodePending(/*at_end=*/false, text);
}

void TextDecoder::Finish(std::string& text) {
  DecodePending(/*at_end=*/true, text);
  const bool only_control_z = pending_.size() == 1 && pending_[0] == kControlZ;
  if (fault_.empty() && !pending_.empty() && !only_control_z) {
    fault_ = "the file ends in the middle of a character";
  }
}

const char* TextDecoder::MarkedEncoding(absl::string_view start) {
  if (absl::StartsWith(start, "\uFEFF")) return "UTF-8";
  for (const Mark& mark : kMarks) {
    if (absl::StartsWith(start, mark.bytes)) return mark.name;
  }
  return nullptr;
}

TextDecoder::Encoding TextDecoder::Detect(absl::string_view start, bool at_end) {
  for (const Mark& mark : kMarks) {
    if (absl::StartsWith(start, mark.bytes)) return {mark.bytes.size(), mark.name};
    if (!at_end && absl::StartsWith(mark.bytes, start)) return {};
  }
  if (start.size() < 2) return {at_end ? 1U : 0U};
  // UTF-16 with no mark shows in the zero half of its first character.
  if ((start[0] == 0) != (start[1] == 0)) return {2, start[0] == 0 ? "UTF-16BE" : "UTF-16LE"};
  return {1};
}

void TextDecoder::DecodePending(bool at_end, std::string& text) {
  if (encoding_.unit_size == 0) encoding_ = Detect(pending_, at_end);
  if (encoding_.unit_size == 0) return;
  pending_.erase(0, encoding_.unit_size == 1 ? DecodeUtf8(pending_, at_end, text)
                                             : DecodeWide(pending_, text));
}

size_t TextDecoder::DecodeUtf8(absl::string_view bytes, bool at_end, std::string& text) {
  size_t used = 0;
  while (used < bytes.size() && fault_.empty()) {
    if (!after_carriage_return_ && !after_control_z_) {
      const size_t clean = CleanPrefix(bytes.substr(used));
      text.append(bytes.data() + used, clean);
      used += clean;
      if (clean > 0) at_line_start_ = bytes[used - 1] == '\n';
      if (used == bytes.size()) break;
    }
    const Utf8Character next = FirstCharacter(bytes.substr(used));
    if (next.kind == Utf8Character::kCutShort && !at_end) break;
    if (next.kind == Utf8Character::kValid) {
      Put(next.code, bytes.substr(used, next.size), text);
    } else {
      PutWindows1252(bytes.substr(used, 1), text);
    }
    used += next.size;
  }
  return used;
}

size_t TextDecoder::DecodeWide(absl::string_view bytes, std::string& text) {
  constexpr size_t kPieceSize = 4096;
  if (!converter_) converter_.emplace(encoding_.name, "UTF-8");
  absl::string_view unread = bytes;
  std::string utf8;
  CharsetConverter::Stop stop = CharsetConverter::kDone;
  while (!unread.empty() && stop != CharsetConverter::kCutShort && fault_.empty()) {
    utf8.clear();
    absl::string_view piece = unread.substr(0, kPieceSize);
    const bool is_last_piece = piece.size() == unread.size();
    stop = converter_->Convert(piece, 2 * kPieceSize, utf8);
    unread.remove_prefix(piece.data() - unread.data());
    if (stop == CharsetConverter::kCutShort && !is_last_piece) stop = CharsetConverter::kDone;
    if (stop == CharsetConverter::kInvalid) {
      utf8 += kReplacement;
      unread.remove_prefix(encoding_.unit_size);
    }
    DecodeUtf8(utf8, /*at_end=*/true, text);
  }
  return bytes.size() - unread.size();
}

void TextDecoder::PutWindows1252(absl::string_view byte, std::string& text) {
  if (!converter_) converter_.emplace("WINDOWS-1252", "UTF-8");
  std::string utf8;
  if (converter_->Convert(byte, 4, utf8) != CharsetConverter::kDone) utf8 = kReplacement;
  Put(FirstCharacter(utf8).code, utf8, text);
}

void TextDecoder::Put(char32_t code, absl::string_view utf8, std::string& text) {
  const bool ends_crlf = after_carriage_return_ && code == '\n';
  after_carriage_return_ = code == '\r';
  if (ends_crlf) return;
  // A blank in its place would shift the first row of a board.
  if (code == kByteOrderMark && at_line_start_) return;
  at_line_start_ = Plain(code) == '\n';
  const char32_t plain = code == kControlZ ? ' ' : Plain(code);
  if ((plain < ' ' && plain != '\n') || plain == 0x7F) {
    fault_ = absl::StrCat("this is a binary file, not text: it holds the byte 0x",
                          absl::Hex(static_cast<uint32_t>(code), absl::kZeroPad2));
  } else if (after_control_z_ && plain != ' ' && plain != '\n') {
    fault_ = "text follows a Ctrl-Z, which marks the end of the file";
  }
  if (!fault_.empty()) return;
  after_control_z_ |= code == kControlZ;
  if (tabs_ == Tabs::kKeep ? code == '\t' : GroupsDigits(code)) {
    text += '\t';
  } else if (plain != code) {
    text += static_cast<char>(plain);
  } else {
    text.append(utf8.data(), utf8.size());
  }
}

}  // namespace puzzled
