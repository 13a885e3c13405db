// The format SLC is XML, with `<Level Id="title"><L>row</L>...</Level>`.

#include <expat.h>

#include <memory>
#include <new>
#include <utility>

#include "plugins/reading/fault.h"
#include "plugins/sokoban/collection.h"

namespace puzzled::sokoban {
namespace {

class SlcFinder final : public LevelFinder {
 public:
  // The text has been decoded, so the encoding that it declares no longer holds.
  SlcFinder() : parser_(XML_ParserCreate("UTF-8"), XML_ParserFree) {
    if (parser_ == nullptr) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), OnStart, OnEnd);
    XML_SetCharacterDataHandler(parser_.get(), OnText);
  }

  void Add(reading::Line line, std::deque<WrittenLevel>& found) override {
    if (first_line_ == 0) {
      first_line_ = line.number;
      line.text = absl::StripLeadingAsciiWhitespace(line.text);
    }
    Parse(absl::StrCat(line.text, "\n"), /*is_last=*/false, found);
  }

  void End(std::deque<WrittenLevel>& found) override { Parse("", /*is_last=*/true, found); }

 private:
  static void OnStart(void* finder, const char* name, const char** attributes) {
    SlcFinder& self = *static_cast<SlcFinder*>(finder);
    if (absl::EqualsIgnoreCase(name, "L")) self.row_ = "";
    if (!absl::EqualsIgnoreCase(name, "Level")) return;
    self.level_ = {self.first_line_ + XML_GetCurrentLineNumber(self.parser_.get()) - 1};
    for (; attributes[0] != nullptr; attributes += 2) {
      if (absl::EqualsIgnoreCase(attributes[0], "Id")) self.level_.title = attributes[1];
    }
  }

  static void OnText(void* finder, const char* text, int size) {
    std::optional<std::string>& row = static_cast<SlcFinder*>(finder)->row_;
    if (row) row->append(text, size);
  }

  static void OnEnd(void* finder, const char* name) {
    SlcFinder& self = *static_cast<SlcFinder*>(finder);
    if (absl::EqualsIgnoreCase(name, "L") && self.row_) {
      self.level_.AddLine(*std::exchange(self.row_, std::nullopt));
    } else if (absl::EqualsIgnoreCase(name, "Level")) {
      self.found_->push_back(std::exchange(self.level_, {}));
    }
  }

  void Parse(absl::string_view text, bool is_last, std::deque<WrittenLevel>& found) {
    found_ = &found;
    const XML_Status status =
        XML_Parse(parser_.get(), text.data(), static_cast<int>(text.size()), is_last ? 1 : 0);
    if (status != XML_STATUS_ERROR) return;
    reading::Refuse("its XML is at fault: ", XML_ErrorString(XML_GetErrorCode(parser_.get())));
  }

  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_;
  uint64_t first_line_ = 0;
  WrittenLevel level_;
  std::optional<std::string> row_;  // The one that is open.
  std::deque<WrittenLevel>* found_ = nullptr;
};

}  // namespace

std::unique_ptr<LevelFinder> MakeSlcFinder() { return std::make_unique<SlcFinder>(); }

}  // namespace puzzled::sokoban
