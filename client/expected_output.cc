#include "client/expected_output.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/status_macros.h"
#include "common/text.h"

namespace puzzled::client {
namespace {

constexpr size_t kBlockSize = size_t{64} << 10;
constexpr size_t kLongestWord = size_t{64} << 20;

}  // namespace

absl::StatusOr<ExpectedOutput::Difference> ExpectedOutput::Compare(absl::string_view answer) {
  const std::vector<absl::string_view> words =
      absl::StrSplit(answer, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
  for (const absl::string_view word : words) {
    ASSIGN_OR_RETURN(const std::string expected, NextWord());
    if (expected == word) continue;
    const std::string ours = absl::StrCat("the answer is ", Quoted(absl::StrJoin(words, " ")));
    if (expected.empty()) return absl::StrCat(ours, ", but ", file_.name, " has ended");
    return absl::StrCat(ours, ", but ", Place(), " has ", Quoted(expected),
                        words.size() > 1 ? " for " + Quoted(word) : "");
  }
  return std::nullopt;
}

absl::StatusOr<ExpectedOutput::Difference> ExpectedOutput::Finish() {
  ASSIGN_OR_RETURN(const std::string extra, NextWord());
  if (extra.empty()) return std::nullopt;
  return absl::StrCat(Place(), " goes on with ", Quoted(extra));
}

absl::StatusOr<std::string> ExpectedOutput::NextWord() {
  std::string word;
  while (word.size() < kLongestWord) {
    if (at_ == text_.size()) {
      ASSIGN_OR_RETURN(const bool more, Fill());
      if (!more) break;
    }
    const char c = text_[at_];
    const bool blank = c == ' ' || c == '\n' || c == TextDecoder::kTypesetSpace;
    if (blank && !word.empty()) break;
    if (!blank) word += c;
    if (c == '\n') ++line_;
    ++at_;
  }
  return word;
}

absl::StatusOr<bool> ExpectedOutput::Fill() {
  text_.clear();
  at_ = 0;
  std::string block;
  while (text_.empty() && !ended_ && decoder_.fault().empty()) {
    if (!ReadBlock(file_.descriptor.get(), kBlockSize, block)) return file_.Error();
    ended_ = block.empty();
    ended_ ? decoder_.Finish(text_) : decoder_.Decode(block, text_);
  }
  if (!text_.empty() || decoder_.fault().empty()) return !text_.empty();
  return absl::InvalidArgumentError(absl::StrCat(Place(), ": ", decoder_.fault()));
}

std::string ExpectedOutput::Place() const { return absl::StrCat(file_.name, ":", line_); }

}  // namespace puzzled::client
