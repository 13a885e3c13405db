#pragma once

#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "puzzled/internal/generate/sources.h"
#include "puzzled/internal/solver/solver.h"

namespace puzzled::internal {

// Makes random instances for one format, with some parameters held fixed.
class Roller {
 public:
  Roller(const Solver& solver, const FormatInfo& format, Arguments held);

  // Nullopt if the rolls make no valid instance. Has every parameter.
  std::optional<Arguments> Roll(Source source);

  // Of the last Roll.
  const Throw& dice() const { return dice_; }
  std::optional<std::string> GoalText() const { return slot_->GoalText(); }

  // Lets the ranges that can grow double.
  void Widen() { ++widenings_; }

  // As a case of the format. Nullopt if it is not valid, is beyond the judge's limits, or is more
  // than the format can say.
  std::optional<std::string> Write(const Arguments& arguments);

  // Without the parameters that go without saying.
  Arguments Trimmed(Arguments arguments) const;

  // The steps, or kNoPath. Nullopt if the instance is not valid, or the budget stops.
  std::optional<Steps> Solve(const Arguments& arguments, Budget& budget) const;

  // INVALID_ARGUMENT, with the reason, if no instance comes of the held parameters in many tries.
  absl::Status CheckHeld();

  const Solver& solver() const { return solver_; }
  const FormatInfo& format() const { return format_; }
  const Arguments& held() const { return held_; }

 private:
  absl::Status RollSlot(const Arguments& held, Throw& dice);

  const Solver& solver_;
  const FormatInfo& format_;
  const Arguments held_, example_;
  const std::unique_ptr<CaseSlot> slot_;
  Throw dice_;
  int widenings_ = 0;
  absl::Status refusal_;  // The latest.
};

}  // namespace puzzled::internal
