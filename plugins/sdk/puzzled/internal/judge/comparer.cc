#include "puzzled/internal/judge/comparer.h"

#include <string>
#include <utility>

namespace puzzled::internal {

SearchOptions Comparer::search_options() const {
  SearchOptions needed = printer_.search_options();
  if (needed.max_path_steps != kPathNotWanted) return needed;
  // A wrong answer is shown with a path, and a long search should not be run twice for it.
  needed.max_path_steps = kMaxShownSteps;
  needed.path_only_if_cheap = true;
  return needed;
}

bool Comparer::Take(const Case& solved, Budget& budget) {
  if (!answers_.TakeSameBytes(printer_.WriteAnswer(solved, solved.result))) [[unlikely]] {
    return TakeOtherAnswer(solved, budget);
  }
  printer_.EndCase(solved, solved.result);
  return true;
}

bool Comparer::TakeOtherAnswer(const Case& solved, Budget& budget) {
  // The transcript may be sent while the answer is checked, and the case may yet reach a limit.
  const std::string ours = printer_.WithdrawAnswer();
  WordCursor words = answers_;
  budget.BeginWork();
  std::optional<Difference> difference =
      Compare({format_, *solved.instance, solved.result, ours}, words, budget);
  if (budget.stopped()) return false;
  answers_ = std::move(words);
  if (difference) certain_ = !difference->provisional;
  if (difference && !first_) {
    first_ = std::move(difference);
    first_->case_number = printer_.cases() + 1;
    first_->line = solved.line;
    faulty_ = {.instance = solved.instance->Copy(), .result = solved.result};
  }
  printer_.Take(solved, budget);
  return !certain_;
}

void Comparer::Skip(const Case& unanswered, const Budget& budget) {
  WordCursor scanned = answers_;
  Answer ignored;
  if (format_.scan != nullptr) format_.scan(scanned, ignored);
  if (format_.scan != nullptr && scanned.ok()) {
    answers_ = std::move(scanned);
  } else {
    answers_.SkipLine();
  }
  printer_.Skip(unanswered, budget);
}

std::optional<Difference> Comparer::Finish(bool more_follows, Budget& budget) {
  if (!certain_ && (more_follows || answers_.Peek().empty())) return std::nullopt;
  if (!first_) {
    return Difference{.actual_line = answers_.LineOfNextWord(),
                      .actual = std::string(answers_.Peek()),
                      .reason = "the output goes on after the last answer",
                      .malformed = true};
  }
  DescribeFaultyCase(budget);
  return first_;
}

void Comparer::DescribeFaultyCase(Budget& budget) {
  Instance& instance = *faulty_.instance;
  Fields& fields = instance.fields();
  first_->case_text = format_.is_lines() ? ArgumentsText(fields.Values(held_), fields.parameters())
                                         : format_.write(instance);
  SearchResult& result = faulty_.result;
  if (result.outcome == SearchResult::kSolved && !result.path && result.steps <= kMaxShownSteps) {
    budget.BeginWork();
    result = instance.Solve({.max_path_steps = kMaxShownSteps}, budget);
    budget.Resume();
  }
  if (result.proved()) first_->shortest_path = DescribePath(format_, instance, result);
}

}  // namespace puzzled::internal
