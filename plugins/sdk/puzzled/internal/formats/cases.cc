#include "puzzled/internal/formats/cases.h"

#include <limits>

#include "absl/strings/str_cat.h"
#include "common/text.h"

namespace puzzled::internal {
namespace {

constexpr char kCountIsDue[] = "this format begins with the number of cases";

}  // namespace

bool Cases::FindUnusualCase() {
  if (layout_ == kWholeLines) return FindWholeLine();
  while (SkipDecoration()) {
    if (!in_sample_) {
      BeginSample();
    } else if (cases_left_ > 0) {
      return true;
    } else if (terminator_line_) {
      reader_.Fail(reader_.line(), absl::StrCat("there is more after the terminator on line ",
                                                *terminator_line_, ", which ends the cases"));
    } else {
      reader_.Fail(reader_.line(), absl::StrCat("there are more cases than the ", count_,
                                                " counted on line ", count_line_));
    }
  }
  EndSample();
  if (layout_ == kCountedValues && !any_sample_) {
    reader_.Fail(1, absl::StrCat("the file is empty, but ", kCountIsDue));
  }
  return false;
}

bool Cases::FindWholeLine() {
  cases_left_ = 1;
  ++count_;
  if (terminator_line_) return false;
  return reader_.has_kept() ? reader_.ok() : reader_.PeekLine().has_value();
}

bool Cases::SkipDecoration() {
  while (FindText()) {
    const Heading::Kind kind = reader_.TakeHeading().kind;
    if (kind == Heading::kNone) return reader_.ok();
    const std::string heading = Quoted(reader_.last_heading());
    if (kind == Heading::kOutput) {
      SkipToNextSample(heading);
    } else if (kind == Heading::kFence && (in_fence_ || in_sample_)) {
      in_fence_ = false;
      SkipToNextSample("the end of the code block");
    } else {
      EndSample();
      in_fence_ |= kind == Heading::kFence;
      reader_.AddNote(reader_.line(), kind == Heading::kFence
                                          ? "passed over a code fence"
                                          : absl::StrCat("passed over the heading ", heading));
    }
  }
  return false;
}

void Cases::SkipToNextSample(absl::string_view what) {
  EndSample();
  const uint64_t first = reader_.line();
  uint64_t last = first;
  reader_.NextLine();
  while (reader_.FindText()) {
    const Heading::Kind kind = reader_.TakeHeading().kind;
    last = reader_.line();
    if (kind == Heading::kInput) break;
    in_fence_ ^= kind == Heading::kFence;
    reader_.NextLine();
  }
  reader_.AddNote(first,
                  absl::StrCat("passed over ", what,
                               last > first ? absl::StrCat(" and all up to line ", last) : ""));
}

void Cases::BeginSample() {
  reader_.set_may_have_caption(!any_sample_);
  in_sample_ = true;
  any_sample_ = true;
  is_first_case_ = true;
  terminator_line_.reset();
  cases_left_ = std::numeric_limits<int64_t>::max();
  if (layout_ == kCountedValues) ReadCount();
}

void Cases::EndSample() {
  if (in_sample_ && layout_ == kCountedValues && cases_left_ > 0) {
    reader_.Fail(count_line_, absl::StrCat("the count is ", count_, ", but the file ends after ",
                                           Counted(count_ - cases_left_, "case")));
  }
  in_sample_ = false;
  cases_left_ = 0;
}

void Cases::ReadCount() {
  reader_.BeginGroup();
  reader_(count_);
  reader_.EndGroup();
  // A bad value costs only its case, but without the count no case can be trusted.
  if (const std::optional<InputError> bad = reader_.TakeBadValue()) {
    reader_.Fail(bad->line, bad->message);
  }
  reader_.set_may_have_caption(false);
  count_line_ = reader_.group_line();
  if (count_ < 0) reader_.Fail(count_line_, absl::StrCat(count_, " is negative"));
  reader_.ExplainError(kCountIsDue);
  cases_left_ = count_;
  count_shares_line_ = !reader_.AtEndOfLine();
}

// In a file without its count, the first value passes for one and every case is then off by a
// value. That shows at once: the first case starts on the count's line, and runs over its end.
void Cases::EndFirstCase() {
  is_first_case_ = false;
  reader_.set_may_have_caption(false);
  if (!count_shares_line_) return;
  if (reader_.error()) reader_.ExplainError(absl::StrCat("is the count missing? ", kCountIsDue));
  if (reader_.line() == count_line_) return;
  reader_.Fail(count_line_, absl::StrCat("the count seems to be missing: ", kCountIsDue));
}

void Cases::Terminate() {
  terminator_line_ = reader_.group_line();
  cases_left_ = 0;
  if (layout_ == kWholeLines && count_ == 1) reader_.Fail(1, "no case was found in the file");
}

}  // namespace puzzled::internal
