// The parameter `definition`: the name of a built-in puzzle, or the text of a file.

#pragma once

#include <array>
#include <memory>
#include <string>
#include <utility>

#include "plugins/reading/fault.h"
#include "plugins/twisty/built_in.h"
#include "plugins/twisty/tws.h"
#include "puzzled/lazy.h"

namespace puzzled::twisty {

class Source {
 public:
  static constexpr char kTypeName[] = "definition";

  static absl::StatusOr<Source> Parse(absl::string_view text) {
    constexpr size_t kMaxTextBytes = 4 << 20;
    Source source;
    source.text_ = std::string(text);
    const std::string name = absl::AsciiStrToLower(absl::StripAsciiWhitespace(text));
    for (size_t index = 0; index < kBuiltIns.size(); ++index) {
      if (name != kBuiltIns[index].name) continue;
      source.built_in_ = index;
      return source;
    }
    if (name.empty()) return Invalid("it is empty");
    if (absl::StartsWith(absl::StripLeadingAsciiWhitespace(reading::Unwrapped(text)), "{")) {
      return Invalid(
          "it is JSON, such as KPuzzle's, which is not read; give twsearch's .tws format");
    }
    if (name.find_first_of("\r\n") == std::string::npos) {
      return Invalid(
          Quote(text),
          " is not 2x2x2, 3x3x3, 4x4x4, megaminx, skewb or pyraminx; one of those comes before the "
          "scramble, or for a .tws file, write --file definition=PATH");
    }
    if (text.size() > kMaxTextBytes) return Invalid("it is over 4 MiB long");
    absl::StatusOr<Definition> read = reading::Catching([&] { return TwsReader(text).Read(); });
    if (!read.ok()) return read.status();
    source.read_ = std::make_shared<const Definition>(*std::move(read));
    return source;
  }

  const std::string& Text() const { return text_; }

  const Definition& definition() const {
    static const std::array<Lazy<Definition>, kBuiltIns.size()> kMade;
    return read_ != nullptr ? *read_ : kMade[built_in_].Get(kBuiltIns[built_in_].make);
  }

 private:
  std::string text_ = kBuiltIns[0].name;
  size_t built_in_ = 0;
  std::shared_ptr<const Definition> read_;
};

}  // namespace puzzled::twisty
