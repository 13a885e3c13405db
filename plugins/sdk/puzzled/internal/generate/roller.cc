#include "puzzled/internal/generate/roller.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "common/status_macros.h"
#include "common/text.h"

namespace puzzled::internal {
namespace {

void CopyFields(Instance& from, const Names& names, Instance& to) {
  const std::vector<Extent> sources = from.fields().ExtentsOf(names);
  auto source = sources.begin();
  to.fields().ForEach([&](const Declaration& declared, Field& field) {
    if (!names.contains(declared.name)) return;
    field.CopyFrom(source->begin);
    ++source;
  });
}

bool IsOneInteger(const ParameterInfo& parameter) { return parameter.bounds && !parameter.list; }

// For a puzzle with no Randomize: integers near the values that they have.
void RandomizeIntegers(Dice& dice, Instance& instance) {
  instance.fields().ForEach([&](const Declaration& /*declared*/, Field& field) {
    ParameterInfo info;
    field.Describe(info);
    if (!IsOneInteger(info)) return;
    const auto within = [&](__int128_t value) {
      return static_cast<int64_t>(
          std::clamp<__int128_t>(value, info.bounds->min, info.bounds->max));
    };
    if (!dice.IsFree(*static_cast<const char*>(field.extent().begin))) return;
    int64_t value = ParseInteger(field.Text()).value_or(info.bounds->max);
    const __int128_t reach =
        std::max<__int128_t>({10, 2 * __int128_t{value}, -2 * __int128_t{value}});
    dice.Growing(value, within(value < 0 ? -reach : 0), within(reach), info.bounds->max);
    field.Parse(absl::StrCat(value)).IgnoreError();
  });
}

struct RandomWalk {
  std::vector<std::string> names;
  std::string end;  // The last state's text.
};

RandomWalk WalkFromStart(Dice& dice, Instance& prepared) {
  Budget unlimited;
  const std::unique_ptr<NumberedGraph> graph = prepared.NumberStates(unlimited);
  StateId state = NumberedGraph::kStart;
  std::vector<NumberedGraph::Move> moves = graph->Moves(state);
  const Steps length = dice.Between(0, LongestEasyWalk(moves.size()));
  std::vector<std::string> names;
  while (std::ssize(names) < length && !moves.empty()) {
    const NumberedGraph::Move move = moves[dice.Between(0, std::ssize(moves) - 1)];
    names.push_back(move.name);
    state = move.to;
    moves = graph->Moves(state);
  }
  return {std::move(names), graph->Text(state)};
}

// For a puzzle with no Randomize: a start that is some random moves from the goal, if it is a
// scramble, and otherwise from the example's start.
void RandomizeStart(Dice& dice, const Solver& solver, Instance& instance) {
  const std::string name = solver.start_parameter;
  const auto parameter = std::ranges::find(solver.parameters, name, &ParameterInfo::name);
  if (parameter == solver.parameters.end() || IsOneInteger(*parameter)) return;
  const std::unique_ptr<Instance> origin = instance.Copy();
  if (solver.start_is_scramble && !origin->fields().Assign({{name, ""}}).ok()) return;
  if (!origin->Prepare().ok()) return;
  const RandomWalk walk = WalkFromStart(dice, *origin);
  const std::string start = solver.start_is_scramble ? absl::StrJoin(walk.names, " ") : walk.end;
  dice.Require(instance.fields().Assign({{name, start}}).ok());
}

}  // namespace

Steps LongestEasyWalk(size_t moves) {
  constexpr double kMaxWalks = 1e11;
  return static_cast<Steps>(std::log(kMaxWalks) / std::log(std::max<size_t>(moves, 2)));
}

absl::StatusOr<Roller> Roller::Create(const Solver& solver, const FormatInfo& format,
                                      const Arguments& held, const Names& unwritten,
                                      const Arguments& model) {
  Arguments readers_values;
  for (const std::string& name : unwritten) {
    if (!held.contains(name)) return Invalid("held: ", Quoted(name), " is not an argument");
    readers_values[name] = held.at(name);
  }
  ASSIGN_OR_RETURN(Held readers, Held::Create(solver, readers_values));
  Roller roller(format, std::move(readers));
  RETURN_IF_ERROR(roller.Hold(held, model));
  RETURN_IF_ERROR(roller.FindAnInstance());
  return roller;
}

Roller::Roller(const FormatInfo& format, Held readers)
    : solver_(readers.solver()),
      format_(format),
      readers_(std::move(readers)),
      example_(ParseArguments(solver_.example, solver_.parameters).value()),
      base_(readers_.instance().Copy()) {}

absl::Status Roller::Hold(const Arguments& held, const Arguments& model) {
  keeps_size_ = !model.empty();
  Arguments given = held;
  // With no dice of the puzzle's own, what is not an integer is the example's.
  const bool has_dice = format_.randomize != nullptr || solver_.randomize != nullptr;
  // Another's scramble may not be made of the moves that the held values give.
  if (!has_dice && solver_.start_is_scramble && !held.empty()) {
    given.emplace(solver_.start_parameter, "");
  }
  given.insert(model.begin(), model.end());
  if (!has_dice) given.insert(example_.begin(), example_.end());
  std::erase_if(given, [&](const auto& value) { return readers_.names().contains(value.first); });
  RETURN_IF_ERROR(base_->fields().Set(given, Purpose::kRandomize, readers_.names()));
  held_ = base_->fields().Values();
  std::erase_if(held_, [&](const auto& argument) { return !held.contains(argument.first); });
  held_names_ = NamesOf(held_);
  return absl::OkStatus();
}

absl::Status Roller::FindAnInstance() {
  constexpr int kTriesEach = 200;
  constexpr int kMaxWidenings = 40;
  Random random(0);
  for (int tries = 1; tries <= kTriesEach * kMaxWidenings; ++tries) {
    const std::optional<Arguments> free = Roll(Uniform(random));
    if (free && Write(*free)) return absl::OkStatus();
    if (dice_.rolls.empty()) break;
    if (tries % kTriesEach == 0) Widen();
  }
  return Invalid(refusal_.message());
}

absl::Status Roller::Randomize(Instance& before, const Names& fixed, DiceState& state,
                               Instance& instance) const {
  state.held = instance.fields().ExtentsOf(fixed);
  state.keeps_size = keeps_size_;
  state.strict = format_.randomize != nullptr;
  Dice dice(state);
  if (format_.randomize != nullptr) {
    format_.randomize(dice, instance);
  } else if (solver_.randomize != nullptr) {
    solver_.randomize(dice, instance);
  } else {
    RandomizeIntegers(dice, instance);
    if (rolls_starts_ && !fixed.contains(solver_.start_parameter)) {
      RandomizeStart(dice, solver_, instance);
    }
  }
  CopyFields(before, fixed, instance);  // In case the dice set a field without asking.
  if (!state.refused) return absl::OkStatus();
  if (format_.is_lines()) return Invalid("those parameters are outside what the solver draws from");
  return Invalid("those parameters are outside the limits of ", format_.name);
}

std::optional<Arguments> Roller::Roll(Source source) {
  dice_ = {std::move(source), widenings_};
  rolled_ = base_->Copy();
  refusal_ = Randomize(*base_, held_names_, dice_, *rolled_);
  dice_.can_widen &= !keeps_size_;
  if (!refusal_.ok()) return std::nullopt;
  const std::unique_ptr<Instance> given = rolled_->Copy();  // Prepare may change the fields.
  refusal_ = rolled_->Prepare();
  if (!refusal_.ok()) return std::nullopt;
  return given->fields().Values(held_names_);
}

Names Roller::FindUnrolled() {
  constexpr int kRolls = 16;
  Names names;
  for (const ParameterInfo& parameter : solver_.parameters) {
    if (!parameter.goal && parameter.name != solver_.start_parameter) names.insert(parameter.name);
  }
  Random random(0);
  for (int roll = 0; roll < kRolls; ++roll) {
    const std::unique_ptr<Instance> rolled = base_->Copy();
    DiceState state = {Uniform(random), widenings_};
    Randomize(*base_, held_names_, state, *rolled).IgnoreError();
    const std::vector<Extent> before = base_->fields().ExtentsOf(names);
    auto extent = before.begin();
    rolled->fields().ForEach([&](const Declaration& declared, const Field& field) {
      if (!names.contains(declared.name)) return;
      if (!field.Equals(extent->begin)) names.erase(declared.name);
      ++extent;
    });
  }
  return names;
}

std::unique_ptr<Instance> Roller::Make(const Arguments& free) const {
  std::unique_ptr<Instance> instance = base_->Copy();
  if (!instance->fields().Assign(free).ok() || !instance->Prepare().ok()) return nullptr;
  return instance;
}

SearchResult Roller::Solve(const Arguments& free, Budget& budget, Steps max_path_steps) const {
  const std::unique_ptr<Instance> instance = ChargeFor(budget, [&] { return Make(free); });
  try {
    return instance != nullptr ? instance->Solve({.max_path_steps = max_path_steps}, budget)
                               : SearchResult();
  } catch (const CostOverflow&) {
    return {};
  }
}

std::optional<std::string> Roller::Write(const Arguments& free) {
  if (format_.is_lines()) {
    return ArgumentsText(Spell(free), solver_.parameters, example_, readers_.names()) + "\n";
  }
  absl::StatusOr<std::string> text = WriteInFormat(free);
  refusal_ = text.status();
  if (!text.ok()) return std::nullopt;
  return *std::move(text);
}

absl::StatusOr<std::string> Roller::WriteInFormat(const Arguments& free) const {
  const std::unique_ptr<Instance> given = base_->Copy();
  RETURN_IF_ERROR(given->fields().Assign(free));

  // With every parameter fixed, the dice only check the judge's limits.
  Names every_name;
  for (const ParameterInfo& parameter : solver_.parameters) every_name.insert(parameter.name);
  const std::unique_ptr<Instance> meant = given->Copy();
  DiceState check = {Replaying({})};
  RETURN_IF_ERROR(Randomize(*given, every_name, check, *meant));
  RETURN_IF_ERROR(meant->Prepare());

  std::string text = format_.write(*meant);
  Reader reader(Reader::SourceOf(text), format_.judge.keeps_tabs);
  const std::unique_ptr<Instance> read = solver_.new_instance();
  const bool terminator = format_.read(reader, readers_, *read);
  const bool same =
      !reader.error() && !terminator && readers_.CheckKept(*read).ok() && read->Prepare().ok() &&
      read->fields().Values(readers_.names()) == meant->fields().Values(readers_.names());
  if (!same) return Invalid("the format ", format_.name, " cannot express those parameters");
  return text;
}

Arguments Roller::Spell(const Arguments& free) const {
  Arguments arguments = WithoutDefaults(free, solver_.parameters, example_);
  for (const auto& [name, value] : held_) {
    if (!readers_.names().contains(name)) arguments[name] = value;
  }
  return arguments;
}

}  // namespace puzzled::internal
