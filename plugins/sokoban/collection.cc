#include "plugins/sokoban/collection.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "plugins/reading/fault.h"
#include "plugins/sokoban/runs.h"
#include "puzzled/quote.h"

namespace puzzled::sokoban {
namespace {

absl::Status AddRows(absl::string_view line, std::vector<std::string>& rows) {
  line = absl::StripTrailingAsciiWhitespace(line);
  absl::StatusOr<std::string> expanded = ExpandRuns(line, (kMaxSide + 1) * (kMaxSide + 1));
  if (!expanded.ok()) return expanded.status();
  absl::StrReplaceAll(
      {{"-", " "}, {"_", " "}, {"W", "#"}, {"p", "@"}, {"P", "+"}, {"b", "$"}, {"B", "*"}},
      &*expanded);
  for (absl::string_view row : absl::StrSplit(absl::StripSuffix(*expanded, "|"), '|')) {
    row = absl::StripTrailingAsciiWhitespace(row);
    if (absl::StrContains(row, '\t')) {
      return Invalid("row ", rows.size() + 1,
                     " has a tab, which could stand for any number of squares; write blanks or -");
    }
    if (const size_t stray = row.find_first_not_of("#@+$*. "); stray != absl::string_view::npos) {
      return Invalid(Quote(row.substr(stray, 1)), " in row ", rows.size() + 1,
                     " is none of #@+$*.-_");
    }
    if (std::max(row.size(), rows.size() + 1) > kMaxSide) {
      return Invalid("it has more than ", kMaxSide, " rows or columns");
    }
    if (!row.empty() || !rows.empty()) rows.emplace_back(row);
  }
  return absl::OkStatus();
}

bool BeginsXml(absl::string_view line) {
  const auto starts = [&](absl::string_view tag) { return absl::StartsWithIgnoreCase(line, tag); };
  return starts("<?xml") || starts("<!") || starts("<SokobanLevels") || starts("<Level");
}

}  // namespace

absl::StatusOr<std::vector<std::string>> WrittenLevel::Rows() const {
  size_t tabs = std::string::npos;  // That indent every line.
  for (const std::string& text : lines) tabs = std::min(tabs, text.find_first_not_of('\t'));
  std::vector<std::string> rows;
  for (const absl::string_view text : lines) {
    if (absl::Status added = AddRows(absl::ClippedSubstr(text, tabs), rows); !added.ok()) {
      return added;
    }
  }
  while (!rows.empty() && rows.back().empty()) rows.pop_back();
  return rows;
}

void Collection::Add(std::optional<reading::Line> line) {
  const absl::string_view text = line ? absl::StripAsciiWhitespace(line->text) : "";
  if (absl::StartsWith(text, "```")) line->text = "";
  if (finder_ == nullptr && line && !reading::IsBlank(line->text)) {
    finder_ = BeginsXml(text) ? MakeSlcFinder() : MakeSokFinder(wants_titles_);
  }
  try {
    if (finder_ != nullptr && line) finder_->Add(*line, found_);
    if (finder_ != nullptr && !line) finder_->End(found_);
  } catch (const reading::Fault& fault) {
    status_ = fault.status;
  }
  has_ended_ = !line || !status_.ok();
}

std::optional<WrittenLevel> Collection::Take() {
  if (found_.empty()) return std::nullopt;
  WrittenLevel level = std::move(found_.front());
  found_.pop_front();
  return level;
}

absl::StatusOr<std::vector<std::string>> RowsOfOnlyLevel(absl::string_view text) {
  Collection collection(/*wants_titles=*/false);
  reading::Lines lines(reading::Unwrapped(text));
  std::optional<WrittenLevel> level;
  while (!collection.has_ended()) {
    collection.Add(lines.Next());
    if (!level) level = collection.Take();
    if (collection.Take()) {
      return Invalid(
          "it holds more than one level; `puzzle replay --timeout 10s --keep-going` answers a "
          "collection");
    }
  }
  if (!collection.status().ok()) return collection.status();
  if (!level) return Invalid(Quote(text), " has no rows of #@+$*. with - or blanks for floor");
  return level->Rows();
}

}  // namespace puzzled::sokoban
