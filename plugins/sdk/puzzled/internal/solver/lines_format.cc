#include "puzzled/internal/solver/lines_format.h"

#include <optional>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"

namespace puzzled::internal {
namespace {

bool IsValueOf(const ParameterInfo& parameter, absl::string_view word) {
  if (parameter.bounds) return ParseInteger(word).ok();
  return absl::c_any_of(parameter.choices, [&](const std::string& choice) {
    return absl::EqualsIgnoreCase(choice, word);
  });
}

// A scramble needs no quotes on a line that has no other argument. The line's first word shows if
// it has one before the scramble, and its last word if it has one after.
bool IsBareScramble(absl::string_view line, const Held& held, Instance& instance) {
  const Solver& solver = held.solver();
  line = line.substr(0, line.find("//"));
  const std::vector<absl::string_view> words = SplitList(line);
  if (words.empty() || line.find_first_of("\"=") != absl::string_view::npos) return false;

  bool has_scramble = false;
  for (const ParameterInfo& parameter : solver.parameters) {
    if (parameter.by_name || held.names().contains(parameter.name)) continue;
    if (parameter.name == solver.start_parameter) {
      has_scramble = true;
    } else if (has_scramble) {
      if (IsValueOf(parameter, words.back())) return false;
    } else if (!parameter.default_value ||
               instance.fields().Assign({{parameter.name, std::string(words[0])}}).ok()) {
      return false;
    }
  }
  return has_scramble;
}

// Passes over the comments of a file of scrambles. False at its end.
bool FindScramble(Reader& reader) {
  while (reader.FindText()) {
    const absl::string_view line = reader.PeekLine().value_or("");
    if (!absl::StartsWith(line, "#") && !absl::StartsWith(line, "//")) {
      reader.BeginCase();
      return true;
    }
    reader.NextLine();
  }
  return false;
}

// If `heading` begins a block of a twsearch scramble file, this takes all of it, up to its End.
std::optional<std::string> TakeBlock(const std::string& heading, Reader& reader) {
  constexpr std::array kKeywords = {"Scramble", "ScrambleAlg", "ScrambleState", "StartState"};
  constexpr size_t kMaxBytes = size_t{4} << 20;
  const std::vector<absl::string_view> words = SplitList(heading);
  if (words.empty() || !absl::c_linear_search(kKeywords, words[0])) return std::nullopt;
  if (words.size() > 1) reader.SetTitle(words[1]);
  std::string block = heading;
  reader.NextLine();
  while (reader.PeekLine() && block.size() < kMaxBytes) {
    const std::string line = reader.TakeLine();
    absl::StrAppend(&block, "\n", line);
    const std::vector<absl::string_view> first = SplitList(line);
    if (!first.empty() && first[0] == "End") return block;
    reader.NextLine();
  }
  reader.Fail(reader.group_line(), "this block has no End");
  return block;
}

absl::StatusOr<Arguments> TakeArguments(Reader& reader, const Held& held, Instance& instance) {
  const Solver& solver = held.solver();
  const std::string line = reader.TakeLine();
  if (solver.start_is_scramble) {
    if (auto block = TakeBlock(line, reader)) return Arguments{{solver.start_parameter, *block}};
    if (IsBareScramble(line, held, instance)) return Arguments{{solver.start_parameter, line}};
  }
  return ParseArguments(line, solver.parameters, held.names());
}

}  // namespace

bool ReadLine(Reader& reader, const Held& held, Instance& instance) {
  if (held.solver().start_is_scramble && !FindScramble(reader)) return false;
  const absl::StatusOr<Arguments> arguments = TakeArguments(reader, held, instance);
  const absl::Status status = arguments.ok()
                                  ? instance.fields().Set(*arguments, Purpose::kSolve, held.names())
                                  : arguments.status();
  if (!status.ok()) reader.Refuse(status.message());
  return true;
}

FormatInfo LinesFormat(decltype(FormatInfo::read) read) {
  return {.name = "lines",
          .summary =
              "one case a line, written as the arguments of solve; prints the steps or the "
              "cost, or -1 if unsolvable",
          .read = read,
          .print = [](Output& out, const Instance& /*instance*/, const Answer& answer) {
            out(answer.cost, '\n');
          }};
}

}  // namespace puzzled::internal
