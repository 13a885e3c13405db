#include "common/text_decoder.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/text.h"

namespace puzzled {
namespace {

constexpr char32_t kControlZ = 0x1A;
constexpr char32_t kByteOrderMark = 0xFEFF;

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
  DecodeUtf8(transcoder_.Convert(bytes, /*at_end=*/false), /*at_end=*/false, text);
}

void TextDecoder::Finish(std::string& text) {
  DecodeUtf8(transcoder_.Convert("", /*at_end=*/true), /*at_end=*/true, text);
  const absl::string_view unread = transcoder_.unread();
  const bool only_control_z = unread.size() == 1 && unread[0] == kControlZ;
  if (fault_.empty() && !unread.empty() && !only_control_z) {
    fault_ = "the file ends in the middle of a character";
  }
}

void TextDecoder::DecodeUtf8(absl::string_view bytes, bool at_end, std::string& text) {
  std::string joined = std::exchange(cut_short_, {});
  if (!joined.empty()) {
    joined.append(bytes.data(), bytes.size());
    bytes = joined;
  }
  while (!bytes.empty() && fault_.empty()) {
    if (!after_carriage_return_ && !after_control_z_) {
      const size_t clean = CleanPrefix(bytes);
      text.append(bytes.data(), clean);
      if (clean > 0) at_line_start_ = bytes[clean - 1] == '\n';
      bytes.remove_prefix(clean);
      if (bytes.empty()) return;
    }
    const Utf8Character next = FirstCharacter(bytes);
    if (next.kind == Utf8Character::kCutShort && !at_end) {
      cut_short_ = std::string(bytes);
      return;
    }
    if (next.kind == Utf8Character::kValid) {
      Put(next.code, bytes.substr(0, next.size), text);
    } else {
      PutWindows1252(bytes.substr(0, 1), text);
    }
    bytes.remove_prefix(next.size);
  }
}

void TextDecoder::PutWindows1252(absl::string_view byte, std::string& text) {
  if (!windows_1252_) windows_1252_.emplace("WINDOWS-1252", "UTF-8");
  std::string utf8;
  if (windows_1252_->Convert(byte, utf8) != CharsetConverter::kDone) utf8 = "\uFFFD";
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
