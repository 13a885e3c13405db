#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "puzzled/internal/replay/case.h"
#include "puzzled/internal/replay/transcript.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::internal {

// Says what is wrong with the input on that line.
void SetInputError(uint64_t line, absl::string_view message, v1::CaseError& error);

// Says which limit has stopped the budget, in the case on that line.
void SetLimitError(uint64_t line, const Budget& budget, v1::CaseError& error);

// Says why a case was skipped. `fatal` is the error of a case that has ended a worker.
void SetSkipError(const Case& unanswered, const Budget& budget, const v1::CaseError& fatal,
                  v1::CaseError& error);

// The sink that adds a CaseResult to a response for each case.
class CaseResults final : public ResultSink {
 public:
  // `send` is to send the response and clear it.
  CaseResults(Steps max_path_steps, const v1::CaseError& fatal, v1::ReplayResponse& response,
              Transcript& transcript, std::function<void()> send);

  SearchOptions search_options() const override { return {.max_path_steps = max_path_steps_}; }
  bool Take(const Case& solved, Budget& budget) override;
  void Skip(const Case& unanswered, const Budget& budget) override;

 private:
  void Add(const Case& done, v1::CaseResult result);

  const Steps max_path_steps_;
  const v1::CaseError& fatal_;
  v1::ReplayResponse& response_;
  Transcript& transcript_;
  std::function<void()> send_;
  size_t unsent_bytes_ = 0;
  TextBuffer name_;
};

}  // namespace puzzled::internal
