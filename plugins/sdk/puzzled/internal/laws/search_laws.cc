#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/text.h"
#include "puzzled/internal/generate/test_cases.h"
#include "puzzled/internal/judge/careful_replay.h"
#include "puzzled/internal/laws/laws.h"

namespace puzzled::internal {
namespace {

std::string Describe(Steps distance) {
  return distance == kNoPath ? "no solution" : Counted(distance, "step");
}

// Nullopt if the search gives up.
std::optional<Steps> SolveFrom(const Trial& trial, StateId state) {
  Budget budget = trial.make_budget();
  Path<StateId> no_path = {Path<StateId>::kNotWanted};
  const Verdict verdict = trial.model.Solve(state, budget, no_path);
  if (verdict.outcome == Verdict::kGaveUp) return std::nullopt;
  return verdict.outcome == Verdict::kSolved ? verdict.steps : kNoPath;
}

std::string FileOf(const FormatInfo& format, const std::string& one_case) {
  return absl::StrCat(format.judge.counted ? "1\n" : "", one_case, format.judge.terminator);
}

std::string FaultInScan(const FormatInfo& format, CaseSlot& slot, Budget budget) {
  TextBuffer printed;
  if (format.scan == nullptr || !slot.Validate().ok() || !slot.PrintAnswer(budget, printed).ok())
    return "";
  WordCursor words(printed.text());
  if (words.Peek().empty()) return "";
  Answer answer;
  format.scan(words, answer);
  const Steps steps =
      answer.states.empty() ? std::ssize(answer.moves) : std::ssize(answer.states) - 1;
  if (words.ok() && words.Peek().empty() && (!answer.solved || answer.steps == steps)) return "";
  return absl::StrCat(format.name, " prints ", Quoted(printed.text()), " and does not scan it");
}

}  // namespace

Finding CheckStrategies(const Trial& trial) {
  // Where plain search stopped short, the strategies must still agree with each other.
  std::optional<Steps> expected = trial.graph.StartDistance();
  std::string found_by = "plain breadth-first search";
  Finding finding = {.applies = false};
  for (const Strategy strategy : trial.solver.Info().strategies) {
    Budget budget = trial.make_budget();
    const SolveOptions options = {strategy, 10'000,
                                  [](auto /*move*/, const auto& /*state*/) { return true; }};
    const absl::StatusOr<Solution> solution = trial.solver.Solve(trial.arguments, options, budget);
    if (!solution.ok())
      return {.fault = absl::StrCat(Name(strategy), ": ", solution.status().message())};
    const Verdict verdict = solution->verdict;
    if (verdict.outcome == Verdict::kGaveUp || verdict.outcome == Verdict::kInapplicable) continue;
    const Steps found = verdict.outcome == Verdict::kSolved ? verdict.steps : kNoPath;
    if (!expected) {
      expected = found;
      found_by = Name(strategy);
    } else if (found == *expected) {
      finding.applies = true;
    } else {
      return {.fault = absl::StrCat(Name(strategy), " finds ", Describe(found), ", but ", found_by,
                                    " finds ", Describe(*expected))};
    }
  }
  return finding;
}

Finding CheckFormats(const Trial& trial) {
  Finding finding = {.applies = false};
  const SolverInfo& info = trial.solver.Info();
  const bool is_example = trial.arguments == ParseArguments(info.example, info.parameters).value();
  for (const FormatInfo& format : info.formats) {
    if (format.is_lines) continue;
    const std::unique_ptr<CaseSlot> slot = format.make_slot();
    if (!slot->Set(trial.arguments).ok()) continue;
    const std::string written = slot->Write();
    // A format need not hold every instance, such as one on another board: but the first holds the
    // example.
    if (!ReadsAs(format, FileOf(format, written), /*whole=*/true)) {
      if (!is_example || &format != info.formats.data()) continue;
      return {.fault = absl::StrCat(format.name, " writes ", Quoted(FileOf(format, written)),
                                    " and refuses it")};
    }
    std::optional<absl::string_view> unread = written;
    Reader reader([&] { return std::exchange(unread, std::nullopt); });
    slot->Read(reader);
    if (slot->Write() != written) {
      return {.fault = absl::StrCat(format.name, " writes ", Quoted(written), " and reads it as ",
                                    Quoted(slot->Write()))};
    }
    if (std::string fault = FaultInScan(format, *slot, trial.make_budget()); !fault.empty())
      return {.fault = std::move(fault)};
    finding.applies = true;
  }
  return finding;
}

Finding CheckRandomInstances(const Trial& trial) {
  constexpr size_t kCount = 20;
  const SolverInfo& info = trial.solver.Info();
  if (trial.arguments != ParseArguments(info.example, info.parameters).value())
    return {.applies = false};
  for (const FormatInfo& format : info.formats) {
    Roller roller(trial.solver, format, {});
    if (const absl::Status status = roller.CheckHeld(); !status.ok()) {
      return {.fault =
                  absl::StrCat("the dice give no case of ", format.name, ": ", status.message())};
    }
    Random random(1);
    Budget unlimited;
    for (const TestCase& test_case : RandomCases(roller, kCount, random, unlimited)) {
      const std::vector<TestCase> again = CaseFromRolls(roller, test_case.rolls);
      if (!again.empty() && again[0].text == test_case.text) continue;
      return {.fault = absl::StrCat("the rolls that gave ", Quoted(test_case.text),
                                    " do not give it again")};
    }
  }
  return {};
}

Finding CheckStartParameter(const Trial& trial) {
  constexpr size_t kMostStates = 20;
  const SolverInfo& info = trial.solver.Info();
  if (info.start_parameter.empty() || info.start_is_scramble) return {.applies = false};
  const std::vector<StateId>& states = trial.graph.states();
  for (const StateId state : std::span(states).first(std::min(states.size(), kMostStates))) {
    Arguments arguments = trial.arguments;
    const std::string text = arguments[info.start_parameter] = trial.model.Text(state);
    Budget unlimited;
    const absl::StatusOr<std::unique_ptr<Model>> moved =
        trial.solver.MakeModel(arguments, unlimited);
    // A state may lie beyond the parameter's bounds, but the start itself does not.
    if (moved.ok() ? (*moved)->Text((*moved)->Start()) == text : state != states[0]) continue;
    return {.fault =
                absl::StrCat(info.start_parameter, "=", Quoted(text), " does not start there")};
  }
  return {};
}

Finding CheckMoreMoves(const Trial& trial) {
  const StateId start = trial.model.Start();
  const std::vector<Model::Move> moves = trial.model.PlayerMoves(start);
  const std::optional<Steps> par = SolveFrom(trial, start);
  if (moves.size() == trial.graph.Moves(start).size() || !par) return {.applies = false};
  for (const Model::Move& move : moves) {
    const Steps after = SolveFrom(trial, move.to).value_or(kNoPath);
    if (after == kNoPath || (*par != kNoPath && after + 1 >= *par)) continue;
    return {.fault = absl::StrCat("after ", move.name, " it takes ", Describe(after),
                                  ", but the search finds ", Describe(*par))};
  }
  return {};
}

Finding CheckOtherStarts(const Trial& trial) {
  // A state that was met on the way is at most as far as the graph shows, and the start no nearer.
  const StateId state = trial.graph.states().back();
  const std::optional<Steps> found = SolveFrom(trial, state), way = trial.graph.WayToGoal(state);
  const std::optional<Steps> par = trial.graph.StartDistance();
  if (!found || !par) return {.applies = false};
  const bool too_far = way && (*found == kNoPath || *found > *way);
  const bool too_near = *found != kNoPath &&
                        (*par == kNoPath || trial.graph.DistanceFromStart(state) + *found < *par);
  if (!too_far && !too_near) return {};
  return {.fault = absl::StrCat("a search from ", Quoted(trial.model.Text(state)), " finds ",
                                Describe(*found),
                                ", against plain breadth-first search; it may need SetStart")};
}

}  // namespace puzzled::internal
