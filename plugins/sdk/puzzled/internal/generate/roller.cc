#include "puzzled/internal/generate/roller.h"

#include <utility>

#include "common/status_macros.h"

namespace puzzled::internal {

Roller::Roller(const Solver& solver, const FormatInfo& format, Arguments held)
    : solver_(solver),
      format_(format),
      held_(std::move(held)),
      example_(ParseArguments(solver.Info().example, solver.Info().parameters).value()),
      slot_(format.make_slot()) {}

absl::Status Roller::RollSlot(const Arguments& held, Throw& dice) {
  RETURN_IF_ERROR(slot_->Roll(held, dice));
  if (!dice.refused) return slot_->Validate();
  return Invalid("those parameters are outside ",
                 format_.is_lines ? "what the solver draws from"
                                  : absl::StrCat("the limits of ", format_.name));
}

std::optional<Arguments> Roller::Roll(Source source) {
  dice_ = {std::move(source), widenings_};
  refusal_ = RollSlot(held_, dice_);
  if (!refusal_.ok()) return std::nullopt;
  return slot_->arguments();
}

std::optional<std::string> Roller::Write(const Arguments& arguments) {
  if (format_.is_lines) {
    return ArgumentsText(Trimmed(arguments), solver_.Info().parameters, example_) + "\n";
  }
  // With every parameter held, the dice only check the limits.
  Throw check = {Replaying({})};
  refusal_ = RollSlot(arguments, check);
  if (!refusal_.ok()) return std::nullopt;
  const Arguments meant = slot_->prepared_arguments();
  std::string text = slot_->Write();
  std::optional<absl::string_view> unread = text;
  Reader reader([&] { return std::exchange(unread, std::nullopt); });
  slot_->Read(reader);
  if (!reader.error() && !slot_->IsTerminator() && slot_->Validate().ok() &&
      slot_->prepared_arguments() == meant)
    return text;
  refusal_ = Invalid("the format ", format_.name, " cannot express those parameters");
  return std::nullopt;
}

Arguments Roller::Trimmed(Arguments arguments) const {
  for (const ParameterInfo& parameter : solver_.Info().parameters) {
    const std::string& name = parameter.name;
    if (arguments[name] == parameter.default_value && !example_.contains(name) &&
        !held_.contains(name)) {
      arguments.erase(name);
    }
  }
  return arguments;
}

std::optional<Steps> Roller::Solve(const Arguments& arguments, Budget& budget) const {
  const absl::StatusOr<Solution> solution = solver_.Solve(arguments, {}, budget);
  if (!solution.ok() || solution->verdict.outcome == Verdict::kGaveUp) return std::nullopt;
  return solution->verdict.outcome == Verdict::kSolved ? solution->verdict.steps : kNoPath;
}

absl::Status Roller::CheckHeld() {
  constexpr int kTriesEach = 200, kMostWidenings = 40;
  RETURN_IF_ERROR(slot_->Set(held_));
  Random random(0);
  for (int tries = 1; tries <= kTriesEach * kMostWidenings; ++tries) {
    const std::optional<Arguments> arguments = Roll(Uniform(random));
    if (arguments && Write(*arguments)) return absl::OkStatus();
    if (dice_.rolls.empty()) break;
    if (tries % kTriesEach == 0) Widen();
  }
  return Invalid(refusal_.message());
}

}  // namespace puzzled::internal
