#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace puzzled {

// Somebody's output, a word at a time, as judges read it. The first fault sticks, and after it
// reads give nothing.
class Words {
 public:
  // These are a fault at the end of the text; the second also if the word is no count.
  absl::string_view Next();
  int64_t Count();

  // Passes over the words of `phrase`, if they all come next.
  bool Take(absl::string_view phrase);

  // Says that what was read is no answer in this format.
  void Refuse(const auto&... pieces) {
    if (ok()) fault_ = absl::StrCat(pieces...);
  }

  bool ok() const { return fault_.empty(); }

  // The next word, or nothing at the end.
  absl::string_view Peek() const;

 protected:
  explicit Words(absl::string_view text) : text_(text) {}

  absl::string_view text_;
  size_t at_ = 0;
  std::string fault_;
};

}  // namespace puzzled
