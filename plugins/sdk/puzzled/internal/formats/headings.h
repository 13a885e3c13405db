// The lines that come with a sample when it is copied from a judge's page.

#pragma once

#include <cstddef>

#include "absl/strings/string_view.h"

namespace puzzled::internal {

struct Heading {
  enum Kind {
    kNone,
    kInput,   // Such as "Sample Input 1", or the "Input:" of "Input: 5 17".
    kOutput,  // Likewise.
    kFence,   // Round a block of code, in Markdown.
  };

  Kind kind = kNone;
  size_t size = 0;  // In bytes.
};

// The heading that `line` begins with, in any of the languages that judges commonly use.
Heading FindHeading(absl::string_view line);

// Whether a file's first line, which is not the value that was due, is rather words about the file.
bool IsCaption(absl::string_view line);

}  // namespace puzzled::internal
