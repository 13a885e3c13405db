// A script as a puzzle of the SDK. Every ability is compiled in, and the tag Facts says which of
// them the script has.

#pragma once

#include <cstring>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "plugins/python/solvers.h"
#include "puzzled/plugin.h"

namespace puzzled::python {

// `Bytes` is a std::string or a std::vector, which holds the bytes of a state.
template <typename Bytes>
class ScriptedPuzzle {
 public:
  using State = Bytes;

  // host.cc fills these in.
  static constexpr char kName[] = "";
  static constexpr char kSummary[] = "";
  static constexpr char kExample[] = "";

  static constexpr bool kReversible = true;

  void Parameters(auto declare) {
    for (size_t index = 0; index < values_.size(); ++index) {
      const Parameter& parameter = description().parameters[index];
      std::visit([&](auto& field) { Declare(parameter, field, declare); }, values_[index]);
    }
  }

  absl::Status Prepare() {
    absl::StatusOr<std::shared_ptr<const Rules>> rules = TheScript().Prepare(values_);
    if (!rules.ok()) return rules.status();
    rules_ = *std::move(rules);
    return absl::OkStatus();
  }

  void Randomize(Dice& dice) { TheScript().Randomize(dice, values_); }

  static Facts InstanceFacts() {
    return {.goals = description().has_goal,
            .reversible = description().is_reversible,
            .lower_bound = description().has_lower_bound,
            .symmetric = description().has_canonical,
            .guided = description().has_guess,
            .watched = description().watched};
  }

  // In place of the tag Guided, which needs this number when it is compiled.
  size_t PuzzledMeasures() const { return rules_->measures(); }

  bool UnitCosts() const { return !description().has_costs; }

  State Start() const { return StateOf(rules_->start()); }
  State Goal() const { return StateOf(rules_->goal()); }
  std::string Text(const State& state) const { return rules_->Text(BytesOf(state)); }
  Steps LowerBound(const State& state) const { return rules_->LowerBound(BytesOf(state)); }
  internal::Guess Guess(const State& state) const { return rules_->Guess(BytesOf(state)); }
  State Canonical(const State& state) const { return StateOf(rules_->Canonical(BytesOf(state))); }

  void Moves(const State& state, auto move) const {
    State next;
    rules_->Moves(BytesOf(state), [&](absl::string_view bytes, Cost cost, absl::string_view name) {
      Assign(bytes, next);
      move(next, cost, name);
    });
  }

  Picture Draw(const State& state) const {
    if (description().has_draw) return rules_->Draw(BytesOf(state));
    return {.cells = {{.label = Text(state), .kind = Cell::kText}}};
  }

 protected:
  static absl::string_view BytesOf(const State& state) {
    return {reinterpret_cast<const char*>(state.data()), state.size() * sizeof(Unit)};
  }

  const Rules& rules() const { return *rules_; }

 private:
  using Unit = typename State::value_type;

  static const Description& description() { return TheScript().description(); }

  static void Assign(absl::string_view bytes, State& state) {
    if (BytesOf(state).size() != bytes.size()) state.resize(bytes.size() / sizeof(Unit));
    if (!bytes.empty()) std::memcpy(state.data(), bytes.data(), bytes.size());
  }

  static State StateOf(absl::string_view bytes) {
    State state;
    Assign(bytes, state);
    return state;
  }

  template <typename T>
  static void Declare(const Parameter& parameter, T& field, auto declare) {
    const auto with_rule = [&](const auto&... rule) {
      if (parameter.is_required) {
        declare.Required(parameter.name.c_str(), field, rule..., parameter.help.c_str());
      } else {
        declare(parameter.name.c_str(), field, rule..., parameter.help.c_str());
      }
    };
    if constexpr (std::same_as<T, int64_t> || std::same_as<T, List<int64_t>>) {
      with_rule(parameter.bounds);
    } else if constexpr (std::same_as<T, bool> || std::same_as<T, List<bool>>) {
      with_rule(OneOf{"no", "yes"});
    } else {
      with_rule();
    }
  }

  std::vector<Value> values_ = description().defaults;
  std::shared_ptr<const Rules> rules_;
};

}  // namespace puzzled::python
