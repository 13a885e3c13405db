#include "puzzled/internal/solver/solver.h"

namespace puzzled::internal {

absl::StatusOr<std::unique_ptr<Instance>> MakeInstance(const Solver& solver,
                                                       const Arguments& arguments,
                                                       Purpose purpose) {
  std::unique_ptr<Instance> instance = solver.new_instance();
  absl::Status status = instance->fields().Set(arguments, purpose);
  if (status.ok()) status = instance->Prepare();
  if (!status.ok()) return absl::InvalidArgumentError(status.message());
  return instance;
}

void ReadLine(Reader& reader, Instance& instance) {
  Fields& fields = instance.fields();
  const absl::StatusOr<Arguments> arguments =
      ParseArguments(reader.TakeLine(), fields.parameters());
  const absl::Status status = arguments.ok() ? fields.Set(*arguments) : arguments.status();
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
