#include "client/expected_words.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "common/status_macros.h"
#include "common/text_decoder.h"

namespace puzzled::client {
namespace {

// Empty at the end.
absl::string_view TakeWord(absl::string_view& text) {
  text = absl::StripLeadingAsciiWhitespace(text);
  const size_t size = std::ranges::find_if(text, absl::ascii_isspace) - text.begin();
  const absl::string_view word = text.substr(0, size);
  text.remove_prefix(size);
  return word;
}

}  // namespace

absl::StatusOr<ExpectedWords> ExpectedWords::Read(InputFile& answers) {
  if (!answers.Rewind()) return absl::DataLossError(answers.name() + ": it cannot be read again");
  ExpectedWords words;
  TextDecoder decoder;
  std::string block;
  do {
    RETURN_IF_ERROR(answers.Read(block));
    decoder.Decode(block, words.text_);
  } while (!block.empty());
  decoder.Finish(words.text_);
  return words;
}

void ExpectedWords::SkipTo(size_t offset) {
  offset = std::clamp(offset, offset_, text_.size());
  absl::string_view skipped = absl::string_view(text_).substr(offset_, offset - offset_);
  while (!TakeWord(skipped).empty()) ++words_taken_;
  offset_ = offset;
}

bool ExpectedWords::Take(absl::string_view output) {
  absl::string_view rest = absl::string_view(text_).substr(offset_);
  for (absl::string_view word = TakeWord(output); !word.empty(); word = TakeWord(output)) {
    if (TakeWord(rest) != word) return false;
  }
  SkipTo(text_.size() - rest.size());
  return true;
}

}  // namespace puzzled::client
