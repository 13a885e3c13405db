#include <vector>

#include "puzzled/internal/generate/test_cases.h"
#include "puzzled/internal/judge/compare.h"
#include "puzzled/internal/judge/word_cursor.h"
#include "puzzled/internal/laws/laws.h"
#include "puzzled/internal/replay/listing.h"
#include "puzzled/internal/replay/printer.h"

namespace puzzled::internal {
namespace {

Finding CheckScan(const FormatInfo& format, Instance& instance, Budget budget) {
  if (format.scan == nullptr) return {Finding::kHolds};
  AnswerWriter writer(format);
  Case solved = {instance.Copy()};
  SolveCase(solved, {writer.search_options()}, budget);
  if (!solved.result.proved() || budget.stopped()) return {Finding::kSkipped};
  TextBuffer printed;
  writer.Write(solved, solved.result, printed);
  WordCursor words(printed.text());
  if (words.Peek().empty()) return {Finding::kHolds};
  Answer answer;
  format.scan(words, answer);
  const Steps steps = StepsIn(answer);
  const std::string prints = absl::StrCat(format.name, " prints ", Quoted(printed.text()));
  if (!words.ok() || !words.Peek().empty() || (answer.solved && answer.steps != steps)) {
    return Broken(prints, " and does not scan it");
  }
  const bool lacks_solved = !answer.solved && steps > 0;
  if (lacks_solved) return Broken(prints, ", but its Scan does not set `solved`");
  return {Finding::kHolds};
}

Finding CheckFormat(const Trial& trial, const FormatInfo& format) {
  const std::string written = format.write(trial.instance);
  const std::string file =
      absl::StrCat(format.judge.counted ? "1\n" : "", written, format.judge.terminator);
  const Held blank(trial.solver);
  if (!ReadsAs(format, blank, file, /*whole=*/true)) {
    // A format need not hold every instance, such as one on another board; but the first holds the
    // example.
    if (!trial.is_example || &format != trial.solver.formats.data()) return {};
    return Broken(format.name, " writes ", Quoted(file), " and refuses it");
  }
  Reader reader(Reader::SourceOf(written), format.judge.keeps_tabs);
  const std::unique_ptr<Instance> read = trial.solver.new_instance();
  format.read(reader, blank, *read);
  if (!read->Prepare().ok()) return {};
  if (const std::string again = format.write(*read); again != written) {
    return Broken(format.name, " writes ", Quoted(written), " and reads it as ", Quoted(again));
  }
  return CheckScan(format, *read, trial.make_budget());
}

}  // namespace

Finding CheckFormats(const Trial& trial) {
  Finding all;
  for (const FormatInfo& format : trial.solver.formats) {
    if (!format.is_lines() && !all.Add(CheckFormat(trial, format))) break;
  }
  return all;
}

Finding CheckRandomInstances(const Trial& trial) {
  constexpr size_t kCount = 20;
  if (!trial.is_example) return {};
  for (const FormatInfo& format : trial.solver.formats) {
    absl::StatusOr<Roller> roller = Roller::Create(trial.solver, format, {});
    if (!roller.ok()) {
      return Broken("the dice give no case of ", format.name, ": ", roller.status().message());
    }
    Random random(1);
    Budget unlimited;
    for (const TestCase& test_case : RandomCases(*roller, {kCount}, random, unlimited)) {
      const std::vector<TestCase> again = CaseFromRolls(*roller, test_case.rolls);
      if (!again.empty() && again[0].text == test_case.text) continue;
      return Broken("the rolls that gave ", Quoted(test_case.text), " do not give it again");
    }
  }
  return {Finding::kHolds};
}

}  // namespace puzzled::internal
