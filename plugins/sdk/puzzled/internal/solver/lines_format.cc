#include "puzzled/internal/solver/lines_format.h"

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"

namespace puzzled::internal {
namespace {

// A scramble that comes first needs no quotes, unless there are more arguments on its line.
bool IsBareScramble(absl::string_view line, const Held& held) {
  const Solver& solver = held.solver();
  if (!solver.start_is_scramble) return false;
  const auto first = absl::c_find_if(solver.parameters, [&](const ParameterInfo& parameter) {
    return !held.names().contains(parameter.name);
  });
  if (first == solver.parameters.end() || first->name != solver.start_parameter) return false;

  line = line.substr(0, line.find("//"));
  const std::vector<absl::string_view> words = SplitList(line);
  if (words.empty() || line.find_first_of("\"=") != absl::string_view::npos) return false;
  return std::none_of(first + 1, solver.parameters.end(), [&](const ParameterInfo& parameter) {
    if (parameter.bounds) return ParseInteger(words.back()).ok();
    return absl::c_any_of(parameter.choices, [&](const std::string& choice) {
      return absl::EqualsIgnoreCase(choice, words.back());
    });
  });
}

}  // namespace

void ReadLine(Reader& reader, const Held& held, Instance& instance) {
  const Solver& solver = held.solver();
  const std::string line = reader.TakeLine();
  const absl::StatusOr<Arguments> arguments =
      IsBareScramble(line, held) ? Arguments{{solver.start_parameter, line}}
                                 : ParseArguments(line, solver.parameters, held.names());
  const absl::Status status = arguments.ok()
                                  ? instance.fields().Set(*arguments, Purpose::kSolve, held.names())
                                  : arguments.status();
  if (!status.ok()) reader.Refuse(status.message());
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
