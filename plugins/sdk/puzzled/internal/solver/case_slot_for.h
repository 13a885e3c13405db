#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "puzzled/internal/replay/replay.h"
#include "puzzled/internal/solver/solver.h"

namespace puzzled::internal {

// For a puzzle with no Randomize: integers near the example's, and the example for all else.
template <typename P>
absl::Status RandomizeByDefault(const Arguments& held, P& puzzle, Dice& dice) {
  static const Arguments kExample = ParseArguments(P::kExample, ParametersOf<P>()).value();
  Arguments arguments = held;
  arguments.insert(kExample.begin(), kExample.end());
  absl::Status status = SetParameters(arguments, puzzle);
  ForEachParameter(puzzle, [&](Declaration /*declared*/, auto& field, const auto& codec) {
    if constexpr (requires { codec.bounds; }) {
      const __int128_t reach =
          std::max<__int128_t>({10, 2 * __int128_t{field}, -2 * __int128_t{field}});
      const auto within = [&](__int128_t value) {
        return static_cast<int64_t>(
            std::clamp<__int128_t>(value, codec.bounds.min, codec.bounds.max));
      };
      dice.Growing(field, within(field < 0 ? -reach : 0), within(reach), codec.bounds.max);
    }
  });
  return status;
}

template <typename P, typename F>
class CaseSlotFor final : public CaseSlot {
 public:
  void Read(Reader& reader) override {
    given_ = {};
    F::Case(reader, given_);
  }

  absl::Status Set(const Arguments& arguments) override {
    given_ = {};
    return SetParameters(arguments, given_, Purpose::kRandomize);
  }

  absl::Status Roll(const Arguments& held, Throw& state) override {
    if (absl::Status status = Set(held); !status.ok()) return status;
    ForEachParameter(given_, [&](Declaration declared, const auto& field, const auto& /*codec*/) {
      if (!held.empty() && held.contains(declared.name))
        state.held.emplace_back(&field, &field + 1);
    });
    Dice dice(state);
    if constexpr (HasOwnDice<F, P>) {
      state.strict = true;
      F::Randomize(dice, given_);
    } else if constexpr (HasRandomize<P>) {
      given_.Randomize(dice);
    } else {
      return RandomizeByDefault(held, given_, dice);
    }
    // In case Randomize set a field without asking whether it was free.
    return AssignParameters(held, given_);
  }

  bool IsTerminator() const override {
    if constexpr (HasTerminator<F, P>) return F::IsTerminator(given_);
    return false;
  }

  Arguments arguments() override { return ArgumentsOf(given_); }

  std::string Write() const override {
    CaseWriter writer;
    if constexpr (!std::same_as<F, LinesFormat>) {
      P copy = given_;
      if (!internal::Validate(copy).ok()) copy = given_;
      F::Case(writer, copy);
    }
    return absl::StrCat(writer.text(), "\n");
  }

  absl::Status Validate() override { return internal::Validate(prepared_ = given_); }

  absl::Status PrintAnswer(Budget& budget, TextBuffer& out) override {
    return solver_.Answer(prepared_, /*may_search=*/true, budget, out);
  }
  Arguments prepared_arguments() override { return ArgumentsOf(prepared_); }

  void PrintUnsolvable(TextBuffer& out) const override { F::Print(out, prepared_, Answer()); }

  std::optional<std::string> GoalText() const override {
    if constexpr (HasOneGoal<P>) return prepared_.Text(prepared_.Goal());
    return std::nullopt;
  }

 private:
  P given_{}, prepared_{};
  CaseSolver<P, F> solver_;
};

template <typename P, typename F>
FormatInfo FormatInfoOf() {
  FormatInfo info = {F::kName,
                     F::kSummary,
                     JudgeOf<F>(),
                     std::same_as<F, LinesFormat>,
                     &Replay<P, F>,
                     []() -> std::unique_ptr<CaseSlot> { return std::make_unique<CaseSlotFor<P, F>>(); },
                     nullptr};
  if constexpr (HasScan<F>) info.scan = &F::Scan;
  if constexpr (HasRespell<F>) info.respell = &F::Respell;
  return info;
}

}  // namespace puzzled::internal
