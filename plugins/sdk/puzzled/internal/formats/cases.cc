#include "puzzled/internal/formats/cases.h"

#include "absl/strings/str_cat.h"
#include "common/text.h"

namespace puzzled::internal {
namespace {

constexpr char kCountIsDue[] = "this format begins with the number of cases";

}  // namespace

Cases::Cases(Reader& reader, bool counted) : reader_(reader) {
  reader_.SkipHeading();
  if (counted) ReadCount();
}

void Cases::ReadCount() {
  if (!reader_.FindValue()) {
    reader_.Fail(1, absl::StrCat("the file is empty, but ", kCountIsDue));
    return;
  }
  count_line_ = reader_.line();
  int64_t count = 0;
  reader_.BeginGroup();
  reader_(count);
  reader_.EndGroup();
  if (count < 0) reader_.Fail(count_line_, absl::StrCat(count, " is negative"));
  reader_.ExplainError(kCountIsDue);
  count_ = count;
  count_shares_line_ = !reader_.AtEndOfLine();
}

// In a file without its count, the first value passes for one and every case is then off by a
// value. That shows at once: the first case starts on the count's line, and runs over its end.
void Cases::CheckFirstCase() {
  count_shares_line_ = false;
  if (reader_.error()) reader_.ExplainError(absl::StrCat("is the count missing? ", kCountIsDue));
  if (reader_.line() == count_line_) return;
  reader_.Fail(count_line_, absl::StrCat("the count seems to be missing: ", kCountIsDue));
}

void Cases::CheckCount() {
  if (!count_) return;
  if (begun_ < *count_) {
    reader_.Fail(count_line_, absl::StrCat("the count is ", *count_, ", but the file ends after ",
                                           Counted(begun_, "case")));
  } else if (reader_.FindValue()) {
    reader_.Fail(reader_.line(), absl::StrCat("there are more cases than the ", *count_,
                                              " counted on line ", count_line_));
  }
}

void Cases::Terminate() {
  const uint64_t terminator_line = reader_.group_line();
  if (!reader_.FindValue()) return;
  reader_.Fail(reader_.line(), absl::StrCat("there is more after the terminator on line ",
                                            terminator_line, ", which ends the cases"));
}

}  // namespace puzzled::internal
