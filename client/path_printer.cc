#include "client/path_printer.h"

#include <utility>

#include "absl/hash/hash.h"
#include "absl/strings/str_cat.h"
#include "client/console.h"
#include "client/instance.h"
#include "client/json.h"
#include "common/text.h"

namespace puzzled::client {
namespace {

// Enough for most paths within the usual --max-path.
constexpr size_t kMostHeldAtFirst = size_t{16} << 20;
constexpr size_t kMostHeldLater = size_t{256} << 10;
constexpr size_t kBytesOfARow = 112;

absl::Status AnotherPath() {
  return absl::DataLossError(
      "the path broke off, and cannot go on elsewhere: the next daemon gives another");
}

// An object's text without its braces.
std::string Members(const Json& object) {
  const std::string text = JsonText(object);
  return text.substr(1, text.size() - 2);
}

Json OutcomeToJson(const v1::SolveResult& result) {
  if (result.outcome() == v1::OUTCOME_SOLVED) {
    return {{"outcome", "solved"}, {"steps", result.steps()}};
  }
  if (result.outcome() == v1::OUTCOME_UNSOLVABLE) return {{"outcome", "unsolvable"}};
  return {{"outcome", "limit"},
          {"limit", LimitName(result.limit())},
          {"lower_bound", result.lower_bound()}};
}

Json StepToJson(const v1::Step& step, bool is_start) {
  Json json;
  if (!is_start) json["move"] = step.move();
  json["state"] = step.state();
  if (step.has_picture()) json["picture"] = PictureToJson(step.picture());
  return json;
}

}  // namespace

void PathPrinter::Restart() {
  steps_ = 0;
  hash_ = 0;
  held_bytes_ = 0;
  held_json_.clear();
  held_rows_.clear();
}

absl::Status PathPrinter::Add(const v1::Step& step) {
  const bool is_start = steps_ == 0;
  ++steps_;
  hash_ = absl::HashOf(hash_, step.move(), step.state());
  if (steps_ == printed_steps_ && hash_ != printed_hash_) return AnotherPath();
  if (steps_ <= printed_steps_) return absl::OkStatus();

  if (json_) {
    absl::StrAppend(&held_json_, is_start ? "" : ",", JsonText(StepToJson(step, is_start)));
    held_bytes_ = held_json_.size();
  } else {
    // Where a move is named by the state that it leads to, once is enough.
    held_rows_.push_back({step.move() == step.state() ? "" : step.move(), step.state()});
    held_bytes_ += kBytesOfARow + step.move().size() + step.state().size();
  }
  if (held_bytes_ < (has_printed() ? kMostHeldLater : kMostHeldAtFirst)) return absl::OkStatus();
  const char* const opening = json_ && !has_printed() ? "{\"path\":[" : "";
  printed_steps_ = steps_;
  printed_hash_ = hash_;
  return Print(opening + TakeHeld());
}

std::string PathPrinter::TakeHeld() {
  held_bytes_ = 0;
  if (json_) return std::exchange(held_json_, {});
  return TableRows(std::exchange(held_rows_, {}), column_widths_);
}

absl::Status PathPrinter::Finish(const v1::SolveResult& result) {
  const bool solved = result.outcome() == v1::OUTCOME_SOLVED;
  // What has been printed stays unfinished, so that nothing takes it for a whole answer.
  if (has_printed() && result.outcome() == v1::OUTCOME_LIMIT) {
    return absl::ResourceExhaustedError("the path broke off: " +
                                        DescribeLimit(result.limit(), result.limits()));
  }
  if (steps_ < printed_steps_) return AnotherPath();
  if (!solved) Restart();
  if (json_) return FinishJson(result);
  if (solved) return Print(absl::StrCat(TakeHeld(), Counted(result.steps(), "step"), "\n"));
  return Print(result.outcome() == v1::OUTCOME_UNSOLVABLE ? "unsolvable\n" : "");
}

absl::Status PathPrinter::FinishJson(const v1::SolveResult& result) {
  const std::string outcome = Members(OutcomeToJson(result));
  Json rest;
  if (result.path_omitted()) rest["path_omitted"] = true;
  AddWork(result, rest);
  if (has_printed())
    return Print(absl::StrCat(TakeHeld(), "],", outcome, ",", Members(rest), "}\n"));
  return Print(absl::StrCat("{", outcome, ",\"path\":[", TakeHeld(), "],", Members(rest), "}\n"));
}

}  // namespace puzzled::client
