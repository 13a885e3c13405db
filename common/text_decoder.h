#pragma once

#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "common/charset.h"

namespace puzzled {

// Turns a text file, however it was saved, into what a clean one would hold.
//
// It reads UTF-8, UTF-16 and UTF-32, and takes a byte that is not UTF-8 as Windows-1252. Every line
// end becomes '\n' and every other kind of blank ' '. Minus signs, curly quotes and full-width
// forms become ASCII. Byte-order marks and a final Ctrl-Z vanish. Other characters pass, as UTF-8.
//
// The result does not depend on where the input is cut, and a line is given out as soon as its end
// has arrived.
class TextDecoder {
 public:
  // Stands for a no-break or thin space, which is a blank too, but may be a thousands separator.
  static constexpr char kTypesetSpace = '\t';

  // With kKeep, a tab stays one, and a no-break or thin space becomes ' '.
  enum class Tabs { kAsBlanks, kKeep };

  explicit TextDecoder(Tabs tabs = Tabs::kAsBlanks) : tabs_(tabs) {}

  Tabs tabs() const { return tabs_; }

  // The name of the encoding whose byte-order mark a file begins with, or null.
  static const char* MarkedEncoding(absl::string_view start);

  // Appends the text of the file's next `bytes` to `text`.
  void Decode(absl::string_view bytes, std::string& text);

  // Call once, at the end of the file.
  void Finish(std::string& text);

  // Empty, or why the file is not text. The text stops where the fault is.
  const std::string& fault() const { return fault_; }

 private:
  struct Encoding {
    size_t unit_size = 0;  // 0 until it is known.
    const char* name = "UTF-8";
  };

  static Encoding Detect(absl::string_view start, bool at_end);
  void DecodePending(bool at_end, std::string& text);

  // These return the number of bytes that they have used.
  size_t DecodeUtf8(absl::string_view bytes, bool at_end, std::string& text);
  size_t DecodeWide(absl::string_view bytes, std::string& text);

  void PutWindows1252(absl::string_view byte, std::string& text);
  void Put(char32_t code, absl::string_view utf8, std::string& text);

  const Tabs tabs_;
  Encoding encoding_;
  // From UTF-16, UTF-32 or Windows-1252. Most files need none.
  std::optional<CharsetConverter> converter_;
  std::string pending_;  // Bytes that do not yet make a character.
  bool at_line_start_ = true;
  bool after_carriage_return_ = false;
  bool after_control_z_ = false;
  std::string fault_;
};

}  // namespace puzzled
