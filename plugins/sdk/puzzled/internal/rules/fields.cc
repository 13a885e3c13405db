#include "puzzled/internal/rules/fields.h"

#include "common/status_macros.h"

namespace puzzled::internal {

absl::Status Fields::Assign(const Arguments& arguments) {
  absl::Status status;
  ForEach([&](const Declaration& declared, Field& field) {
    const auto argument = arguments.find(declared.name);
    if (argument == arguments.end() || !status.ok()) return;
    const absl::Status parsed = field.Parse(argument->second);
    if (!parsed.ok()) status = InParameter(declared.name, parsed);
  });
  return status;
}

absl::Status Fields::Set(const Arguments& arguments, Purpose purpose, const Names& held) {
  RETURN_IF_ERROR(CheckNames(arguments, parameters(), purpose, held));
  RETURN_IF_ERROR(Assign(arguments));
  ForEach([&](const Declaration& declared, Field& field) {
    if (declared.stand_in != nullptr && !arguments.contains(declared.name) &&
        !held.contains(declared.name)) {
      field.CopyFrom(declared.stand_in);
    }
  });
  return absl::OkStatus();
}

std::vector<Extent> Fields::ExtentsOf(const Names& names) {
  std::vector<Extent> extents;
  ForEach([&](const Declaration& declared, const Field& field) {
    if (names.contains(declared.name)) extents.push_back(field.extent());
  });
  return extents;
}

Arguments Fields::Values(const Names& except) {
  Arguments values;
  ForEach([&](const Declaration& declared, const Field& field) {
    if (!except.contains(declared.name)) values.emplace(declared.name, field.Text());
  });
  return values;
}

std::vector<ParameterInfo> Fields::Describe() {
  std::vector<ParameterInfo> described;
  ForEach([&](const Declaration& declared, const Field& field) {
    ParameterInfo& info = described.emplace_back();
    info.name = declared.name;
    info.help = declared.help;
    info.goal = declared.stand_in != nullptr;
    info.by_name = declared.by_name || (described.size() > 1 && described.end()[-2].by_name);
    if (!declared.required) info.default_value = field.Text();
    field.Describe(info);
  });
  return described;
}

}  // namespace puzzled::internal
