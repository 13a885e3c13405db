#pragma once

#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "common/charset.h"
#include "common/transcoder.h"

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

  // Appends the text of the file's next `bytes` to `text`.
  void Decode(absl::string_view bytes, std::string& text);

  // Call once, at the end of the file.
  void Finish(std::string& text);

  // Empty, or why the file is not text. The text stops where the fault is.
  const std::string& fault() const { return fault_; }

 private:
  void DecodeUtf8(absl::string_view bytes, bool at_end, std::string& text);
  void PutWindows1252(absl::string_view byte, std::string& text);
  void Put(char32_t code, absl::string_view utf8, std::string& text);

  const Tabs tabs_;
  Transcoder transcoder_;
  std::optional<CharsetConverter> windows_1252_;  // Most files need none.
  std::string cut_short_;                         // The start of a character of UTF-8.
  bool at_line_start_ = true;
  bool after_carriage_return_ = false;
  bool after_control_z_ = false;
  std::string fault_;
};

}  // namespace puzzled
