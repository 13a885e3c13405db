#pragma once

#include <string>

#include "puzzled/internal/replay/case.h"
#include "puzzled/internal/replay/transcript.h"
#include "puzzled/internal/solver/solver.h"

namespace puzzled::internal {

// A longer path is not shown to people.
inline constexpr Steps kMaxShownSteps = 1000;

// Prints answers in a format, reusing its buffers.
class AnswerWriter {
 public:
  explicit AnswerWriter(const FormatInfo& format) : format_(format) {}

  // What Write needs of a search.
  SearchOptions search_options() const;

  // The result is the case's own, which is proved, or one that stands in for that.
  void Write(const Case& solved, const SearchResult& result, Output& out) {
    answer_.solved = result.outcome == SearchResult::kSolved;
    answer_.steps = result.steps;
    answer_.cost = result.cost.value_or(result.steps);
    if (format_.judge.prints != Judge::kSteps) AddDetails(solved, result);
    format_.print(out, *solved.instance, answer_);
  }

 private:
  void AddDetails(const Case& solved, const SearchResult& result);

  const FormatInfo& format_;
  Answer answer_;
  TextBuffer name_;
};

// A proved result's path on one line, such as "5 [-1] 4 [*2] 8", or why there is none to show.
std::string DescribePath(const FormatInfo& format, const Instance& instance,
                         const SearchResult& result);

// The sink that writes the judge's output, and with `explain` each answer's path after it.
class Printer final : public ResultSink {
 public:
  Printer(const FormatInfo& format, bool explain, Transcript& transcript)
      : format_(format), explain_(explain), writer_(format), transcript_(transcript) {}

  SearchOptions search_options() const override;
  bool Take(const Case& solved, Budget& budget) override;
  void Skip(const Case& unanswered, const Budget& budget) override;

  // Take in two halves, for a sink that reads the answer in between. WriteAnswer's text lasts until
  // the case is ended.
  absl::string_view WriteAnswer(const Case& solved, const SearchResult& result);
  void EndCase(const Case& solved, const SearchResult& result);

  // In place of EndCase: takes the answer out of the transcript again, and returns it.
  std::string WithdrawAnswer();

  uint64_t cases() const { return transcript_.cases(); }

 private:
  const FormatInfo& format_;
  const bool explain_;
  AnswerWriter writer_;
  Transcript& transcript_;
  size_t answer_begin_ = 0;
};

}  // namespace puzzled::internal
