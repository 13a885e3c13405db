#include "puzzled/internal/formats/reader.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/text.h"
#include "common/text_decoder.h"
#include "puzzled/internal/formats/headings.h"

namespace puzzled::internal {
namespace {

constexpr char kTypesetSpace = TextDecoder::kTypesetSpace;
static_assert(kTypesetSpace == '\t', "Reader::IsSeparator spells it out");

constexpr size_t kMaxTokenBytes = 256;
constexpr size_t kMaxLineBytes = size_t{32} << 20;
// How much of a line, on either side of a value, is looked at to make sense of it.
constexpr size_t kContext = 512;

std::string WithPlainSpaces(absl::string_view text) {
  std::string plain(text);
  std::replace(plain.begin(), plain.end(), kTypesetSpace, ' ');
  return plain;
}

size_t LeadingDigits(absl::string_view text) {
  return std::find_if_not(text.begin(), text.end(), absl::ascii_isdigit) - text.begin();
}

size_t TrailingDigits(absl::string_view text) {
  return std::find_if_not(text.rbegin(), text.rend(), absl::ascii_isdigit) - text.rbegin();
}

// Whether it has no separator. There is no short circuit, so that the loop is vectorized.
bool HasOnlyPlainCharacters(absl::string_view text) {
  const auto is_separator = [](char c) {
    return static_cast<int>(c <= '"') | static_cast<int>(c == ',') | static_cast<int>(c == ';');
  };
  constexpr size_t kStride = 32;
  unsigned char found = 0;
  for (; text.size() >= kStride; text.remove_prefix(kStride)) {
    for (size_t i = 0; i < kStride; ++i) found |= is_separator(text[i]);
  }
  for (const char c : text) found |= is_separator(c);
  return found == 0;
}

// Whether a number with thousands marks could begin with the digits that end `text`.
bool EndsInFirstGroup(absl::string_view text) {
  const size_t digits = TrailingDigits(text);
  return digits >= 1 && digits <= 3 && text[text.size() - digits] != '0';
}

}  // namespace

Reader::Source Reader::SourceOf(absl::string_view bytes) {
  return [unread = std::optional(bytes)]() mutable { return std::exchange(unread, std::nullopt); };
}

Reader::Reader(Source source, bool keeps_tabs)
    : source_(std::move(source)),
      decoder_(std::make_unique<TextDecoder>(keeps_tabs ? TextDecoder::Tabs::kKeep
                                                        : TextDecoder::Tabs::kAsBlanks)) {}

Reader::~Reader() = default;

bool Reader::Fill() {
  if (catch_up_ && !catch_up_()) Fail(line_, "");
  if (error_) return false;
  const size_t position = at_ - buffer_.c_str();
  const size_t dropped = position - std::min(position, kContext);
  buffer_.erase(0, dropped);
  const size_t old_size = buffer_.size();
  while (buffer_.size() == old_size && !source_ended_ && decoder_->fault().empty()) {
    if (const std::optional<absl::string_view> block = source_()) {
      decoder_->Decode(*block, buffer_);
    } else {
      decoder_->Finish(buffer_);
      source_ended_ = true;
    }
  }
  at_ = buffer_.c_str() + position - dropped;
  if (buffer_.size() > old_size) return true;
  if (!decoder_->fault().empty()) Fail(line_, decoder_->fault());
  return false;
}

void Reader::Fail(uint64_t line, std::string message) {
  if (!error_) error_ = {line, std::move(message)};
  at_ = buffer_.c_str() + buffer_.size();
}

void Reader::ExplainError(absl::string_view remark) {
  if (!error_ || error_->message == decoder_->fault()) return;
  absl::StrAppend(&error_->message, " (", remark, ")");
}

void Reader::FailValue(uint64_t line, std::string message, size_t unread) {
  // Looking ahead may have met a fault of the whole file, and then nothing is left to pass over.
  if (!tolerant_ || error_) return Fail(line, std::move(message));
  if (!bad_value_) bad_value_ = {line, std::move(message)};
  at_ += unread;
}

void Reader::FailInMidCase() {
  Fail(group_line_, absl::StrCat("the file ends in the middle of a case, after ",
                                 Counted(group_values_, "value")));
}

absl::string_view Reader::PeekLine(size_t max_size) {
  size_t size = 0;
  do {
    const absl::string_view known = Unread().substr(0, max_size + 1);
    size = std::min(known.find('\n', size), known.size());
  } while (size <= max_size && at_[size] == kEnd && Fill());
  return error_ ? absl::string_view() : absl::string_view(at_, size);
}

std::optional<absl::string_view> Reader::PeekToken() {
  size_t size = 0;
  while (size <= kMaxTokenBytes && (at_[size] != kEnd || Fill()) && !IsSeparator(at_[size])) ++size;
  if (error_) return std::nullopt;
  const absl::string_view token(at_, size);
  if (token.size() > kMaxTokenBytes) {
    Fail(line_, absl::StrCat(Quoted(token), " is too long to be a value"));
  }
  if (error_) return std::nullopt;
  return token;
}

bool Reader::FindValueInNextBlock() {
  for (; *at_ != kEnd || Fill(); ++at_) {
    if (!IsSeparator(*at_)) return true;
    if (*at_ == '\n') ++line_;
  }
  return false;
}

bool Reader::FindText() {
  for (; *at_ != kEnd || Fill(); ++at_) {
    if (*at_ != ' ' && *at_ != '\n' && *at_ != kTypesetSpace) return true;
    if (*at_ == '\n') ++line_;
  }
  return false;
}

bool Reader::AtEndOfLine() {
  const absl::string_view rest = PeekLine(kContext);
  return std::all_of(rest.begin(), rest.end(), IsSeparator);
}

std::optional<absl::string_view> Reader::PeekLine() {
  if (*at_ == kEnd && !Fill()) return std::nullopt;
  const size_t size = PeekLine(kMaxLineBytes).size();
  if (size > kMaxLineBytes) Fail(line_, "the line is longer than 32 MiB");
  if (error_) return std::nullopt;
  if (decoder_->tabs() == TextDecoder::Tabs::kAsBlanks) {
    const auto begin = buffer_.begin() + (at_ - buffer_.c_str());
    std::replace(begin, begin + static_cast<std::ptrdiff_t>(size), kTypesetSpace, ' ');
  }
  return absl::string_view(at_, size);
}

std::string Reader::TakeLine() {
  std::string line(PeekLine().value_or(""));
  at_ += line.size();
  return line;
}

void Reader::NextLine() {
  const size_t size = PeekLine().value_or("").size();
  at_ += size;
  if (*at_ != '\n') return;
  ++at_;
  ++line_;
}

void Reader::Row(size_t width, std::string& cells) {
  if (!StartValue()) return;
  const absl::string_view line = PeekLine(kMaxLineBytes);
  if (line.size() == width && HasOnlyPlainCharacters(line)) {
    cells.append(line.data(), width);
    at_ += width;
    return;
  }
  size_t found = 0;
  size_t used = 0;
  for (; used < line.size() && (found < width || !IsSeparator(line[used])); ++used) {
    if (IsSeparator(line[used])) continue;
    cells += line[used];
    ++found;
  }
  if (found != width) {
    Fail(line_, absl::StrCat("the row ", Quoted(WithPlainSpaces(line)), " has ",
                             Counted(found, "cell"), ", not ", width));
  }
  if (!error_) at_ += used;
}

Heading Reader::TakeHeading() {
  // The short peek lets AtPlainValue see past the end of a block. A longer one could meet a fault
  // later in the line, and the cases answered before it would depend on where the blocks end.
  if (PeekLine(1).empty() || AtPlainValue()) return {};
  const absl::string_view line = PeekLine(kContext);
  const Heading heading = line.size() > kContext ? Heading() : FindHeading(line);
  last_heading_.assign(at_, heading.kind == Heading::kNone ? 0 : heading.size);
  at_ += last_heading_.size();
  return heading;
}

void Reader::AddNote(uint64_t line, std::string message) {
  constexpr int kMaxNotes = 100;
  if (notes_made_ == kMaxNotes) return;
  ++notes_made_;
  notes_.push_back({line, std::move(message)});
}

bool Reader::SkipCaption() {
  if (!may_have_caption_) return false;
  may_have_caption_ = false;
  if (group_values_ != 1) return false;
  const std::string caption(PeekLine(kContext));
  const uint64_t line = line_;
  if (!IsCaption(caption)) return false;
  NextLine();
  if (!FindValue()) {
    Fail(line, absl::StrCat(Quoted(caption), " is no case, and nothing follows it"));
    return true;
  }
  AddNote(line, absl::StrCat("passed over the heading ", Quoted(caption)));
  BeginGroup();
  return true;
}

int64_t Reader::ReadUnusualInteger() {
  const std::optional<absl::string_view> token = PeekToken();
  if (!token) return 0;
  const size_t size = token->size();
  const absl::StatusOr<int64_t> value = ParseInteger(*token);
  if (!value.ok()) {
    if (SkipCaption()) return ReadInteger();
    FailValue(line_, std::string(value.status().message()), size);
    return 0;
  }
  CheckThousandsMarks(size);
  if (error_) return 0;
  at_ += size;
  return *value;
}

void Reader::Read(std::string& word) {
  const std::optional<absl::string_view> text = StartValue() ? PeekToken() : std::nullopt;
  if (!text) return;
  word = std::string(*text);
  at_ += text->size();
}

void Reader::Read(char& character) {
  if (!StartValue()) return;
  character = *at_;
  if (!absl::ascii_isascii(character)) {
    Fail(line_,
         absl::StrCat(Quoted(PeekLine(kContext)), " does not begin with an ASCII character"));
  } else {
    ++at_;
  }
}

void Reader::ReadUnusualSquare(Square& square) {
  std::optional<absl::string_view> token = PeekToken();
  if (!token) return;
  // In "e2e4" the first square ends where the second one's letter begins.
  const size_t first = 1 + LeadingDigits(token->substr(1));
  if (first > 1 && Square::Parse(token->substr(first)).ok()) token = token->substr(0, first);
  if (const absl::StatusOr<Square> parsed = Square::Parse(*token); parsed.ok()) {
    square = *parsed;
    at_ += token->size();
    return;
  }
  const std::string word(*token);
  if (SkipCaption()) return Read(square);
  FailValue(line_, absl::StrCat(Quoted(word), " is not a square such as e2"), word.size());
}

// "100,200" is two values in a CSV file, and "1,500 2,500" must not become four. So a comma with up
// to three digits before it and just three after is believed only on a line that holds exactly one
// case and has no other kind of separator. A group with a leading zero, after a comma or a space,
// is never believed.
// A no-break space in such a place is believed on a line that holds exactly one case.
void Reader::CheckThousandsMarks(size_t token_size) {
  const char mark = at_[token_size];
  const bool before_mark =
      (mark == ',' || mark == kTypesetSpace) && EndsInFirstGroup({at_, token_size});
  const bool zero_group = token_size == 3 && at_[0] == '0';
  if (!before_mark && !zero_group) return;

  const absl::string_view rest = PeekLine(kContext);
  if (error_) return;
  absl::string_view before(buffer_.c_str(), at_ - buffer_.c_str());
  before.remove_prefix(before.size() - std::min(before.size(), kContext));
  before.remove_prefix(before.rfind('\n') + 1);
  const absl::string_view line =
      absl::StripAsciiWhitespace({before.data(), before.size() + rest.size()});

  if (zero_group) {
    if ((absl::ConsumeSuffix(&before, ",") || absl::ConsumeSuffix(&before, " ") ||
         absl::ConsumeSuffix(&before, "\t")) &&
        EndsInFirstGroup(before)) {
      FailForThousandsMarks(line_, line);
    }
  } else if (LeadingDigits(rest.substr(token_size + 1)) == 3) {
    const std::vector<absl::string_view> values =
        absl::StrSplit(line, absl::ByAnyChar(", \t;"), absl::SkipEmpty());
    doubt_ = {line_, static_cast<int>(values.size()), std::string(line)};
    const bool mixed = mark == ',' && line.find_first_of(" \t;\"") != absl::string_view::npos;
    if (mixed || (record_values_ == 0 && group_line_ != line_)) {
      FailForThousandsMarks(line_, line);
    }
  }
}

void Reader::ResolveDoubt() {
  const std::optional<Doubt> doubt = std::exchange(doubt_, std::nullopt);
  if (doubt && (doubt->line != line_ || doubt->values != group_values_ - record_values_)) {
    FailForThousandsMarks(doubt->line, doubt->text);
  }
}

void Reader::FailForThousandsMarks(uint64_t line, absl::string_view text) {
  Fail(line, absl::StrCat(Quoted(WithPlainSpaces(text)),
                          " seems to hold a number with a thousands separator; write 1000, not "
                          "1,000, and put spaces between values"));
}

}  // namespace puzzled::internal
