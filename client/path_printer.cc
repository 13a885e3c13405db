#include "client/path_printer.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "client/console.h"
#include "client/instance.h"
#include "client/json.h"
#include "common/arguments.h"
#include "common/text.h"

namespace puzzled::client {
namespace {

// Enough for most paths within the usual --max-path.
constexpr size_t kMaxHeldAtFirst = size_t{16} << 20;
constexpr size_t kMaxHeldLater = size_t{256} << 10;
constexpr size_t kBytesOfARow = 112;

absl::Status AnotherPath() {
  return absl::DataLossError("the path broke off, and the next daemon gives another");
}

// An object's text without its braces.
std::string Members(const Json& object) {
  const std::string text = JsonText(object);
  return text.substr(1, text.size() - 2);
}

Json OutcomeToJson(const v1::SolveResult& result) {
  Json json = {{"outcome", EnumWord(v1::Outcome_Name(result.outcome()))}};
  if (result.has_steps()) json["steps"] = result.steps();
  if (result.has_cost()) json["cost"] = result.cost();
  if (!result.solutions().empty()) json["solutions"] = result.solutions();
  if (result.solutions_limit() != v1::LIMIT_UNSPECIFIED) {
    json["limit"] = LimitName(result.solutions_limit());
  }
  if (result.outcome() != v1::OUTCOME_LIMIT) return json;
  json["limit"] = LimitName(result.limit());
  json["lower_bound"] = result.lower_bound();
  if (result.has_best()) json["best"] = SolutionToJson(result.best());
  return json;
}

std::vector<std::string> StepToRow(const v1::Step& step) {
  // Where a move is named by the state that it leads to, once is enough.
  std::vector<std::string> row = {step.move() == step.state() ? "" : step.move(), step.state()};
  if (step.has_cost()) row.push_back(absl::StrCat("cost ", step.cost()));
  return row;
}

std::string DescribeBestPath(const v1::Solution& best, PathPrinter::Style style) {
  const std::string summary = DescribeLength(best) + "; not proved to be the best\n";
  if (style == PathPrinter::Style::kMovesAlone) return MovesLine(best) + "\n" + summary;
  std::vector<std::vector<std::string>> rows;
  for (const v1::Step& step : best.path()) rows.push_back(StepToRow(step));
  if (best.truncated()) rows.push_back({"", "..."});
  return Table(rows) + summary;
}

}  // namespace

void PathPrinter::Restart() {
  steps_.Restart();
  held_bytes_ = 0;
  held_text_.clear();
  held_rows_.clear();
}

absl::Status PathPrinter::Add(const v1::Step& step) {
  const bool is_start = steps_.received() == 0;
  const PrintedPrefix::Item item = steps_.Add(step.move(), step.state());
  if (item == PrintedPrefix::Item::kDifferent) return AnotherPath();
  if (item == PrintedPrefix::Item::kPrinted) return absl::OkStatus();

  if (style_ == Style::kJson) {
    absl::StrAppend(&held_text_, is_start ? "" : ",", JsonText(StepToJson(step, is_start)));
    held_bytes_ = held_text_.size();
  } else if (style_ == Style::kMovesAlone) {
    const bool is_first_move = steps_.received() == 2;
    if (!is_start) absl::StrAppend(&held_text_, is_first_move ? "" : " ", MoveWord(step));
    held_bytes_ = held_text_.size();
  } else {
    held_rows_.push_back(StepToRow(step));
    held_bytes_ += kBytesOfARow + step.move().size() + step.state().size();
  }
  if (held_bytes_ < (has_printed() ? kMaxHeldLater : kMaxHeldAtFirst)) return absl::OkStatus();
  const char* const opening = style_ == Style::kJson && !has_printed() ? "{\"path\":[" : "";
  steps_.MarkPrinted();
  return Print(opening + TakeHeld());
}

std::string PathPrinter::TakeHeld() {
  held_bytes_ = 0;
  if (style_ != Style::kTable) return std::exchange(held_text_, {});
  return TableRows(std::exchange(held_rows_, {}), column_widths_);
}

absl::Status PathPrinter::Finish(const v1::SolveResult& result) {
  const bool solved = result.outcome() == v1::OUTCOME_SOLVED;
  // What has been printed stays unfinished, so that nothing takes it for a whole answer.
  if (has_printed() && result.outcome() == v1::OUTCOME_LIMIT) {
    return absl::ResourceExhaustedError("the path broke off: " +
                                        DescribeLimit(result.limit(), result.limits()));
  }
  if (steps_.received() < steps_.printed()) return AnotherPath();
  if (!solved) Restart();
  if (style_ == Style::kJson) return FinishJson(result);
  if (result.has_best()) return Print(DescribeBestPath(result.best(), style_));
  if (result.outcome() == v1::OUTCOME_UNSOLVABLE) return Print("unsolvable\n");
  if (!solved) return absl::OkStatus();
  std::string summary = DescribeLength(result);
  if (!result.solutions().empty()) {
    absl::StrAppend(&summary, "; ", DescribeCount(result.solutions()));
  }
  const bool has_open_line = style_ == Style::kMovesAlone && steps_.received() > 1;
  return Print(absl::StrCat(TakeHeld(), has_open_line ? "\n" : "", summary, "\n"));
}

absl::Status PathPrinter::FinishJson(const v1::SolveResult& result) {
  const std::string outcome = Members(OutcomeToJson(result));
  Json rest;
  if (result.path_omitted()) rest["path_omitted"] = true;
  AddWork(result, rest);
  if (has_printed()) {
    return Print(absl::StrCat(TakeHeld(), "],", outcome, ",", Members(rest), "}\n"));
  }
  return Print(absl::StrCat("{", outcome, ",\"path\":[", TakeHeld(), "],", Members(rest), "}\n"));
}

}  // namespace puzzled::client
