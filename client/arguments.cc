#include "client/arguments.h"

#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "client/input_file.h"
#include "common/arguments.h"
#include "common/status_macros.h"
#include "common/text.h"
#include "common/text_decoder.h"

namespace puzzled::client {
namespace {

std::vector<std::string> ParameterNames(const v1::Solver& solver) {
  std::vector<std::string> names;
  for (const v1::Parameter& parameter : solver.parameters()) names.push_back(parameter.name());
  return names;
}

std::vector<std::string> NamesByPosition(const v1::Solver& solver, const Arguments& held) {
  std::vector<std::string> names;
  for (const v1::Parameter& parameter : solver.parameters()) {
    if (!parameter.by_name() && !held.contains(parameter.name())) names.push_back(parameter.name());
  }
  return names;
}

// Takes the tabs out of the values that have no use for them.
Arguments WithTabsAsWanted(const v1::Solver& solver, Arguments arguments) {
  for (const v1::Parameter& parameter : solver.parameters()) {
    const auto found = arguments.find(parameter.name());
    if (found == arguments.end() || parameter.keeps_tabs()) continue;
    absl::c_replace(found->second, '\t', ' ');
  }
  return arguments;
}

// Cuts `word` at its first =, and checks the name.
absl::StatusOr<std::pair<std::string, std::string>> SplitAssignment(const v1::Solver& solver,
                                                                    absl::string_view usage,
                                                                    const std::string& word) {
  const size_t equals = word.find('=');
  const std::string name = word.substr(0, equals);
  const std::vector<std::string> names = ParameterNames(solver);
  if (equals != std::string::npos && absl::c_linear_search(names, name)) {
    return std::pair(name, word.substr(equals + 1));
  }
  return absl::InvalidArgumentError(absl::StrCat(usage, ": ", Quoted(word),
                                                 " does not begin with a parameter and =; ",
                                                 Suggestion(name, names)));
}

absl::StatusOr<std::string> ReadValue(const std::string& path) {
  ASSIGN_OR_RETURN(InputFile file, InputFile::Open(path));
  ASSIGN_OR_RETURN(const std::string bytes, file.ReadAll(kMaxSentFileBytes));
  ASSIGN_OR_RETURN(std::string text, PlainText(file.name(), bytes));
  absl::StripTrailingAsciiWhitespace(&text);
  return text;
}

absl::Status Add(const std::string& name, std::string value, Arguments& arguments) {
  if (arguments.emplace(name, std::move(value)).second) return absl::OkStatus();
  return absl::InvalidArgumentError(name + " is given twice");
}

}  // namespace

absl::Status HeldOptions::CheckStandardInputIsFree() const {
  const auto is_input = [](const std::string& file) { return absl::EndsWith(file, "=-"); };
  if (absl::c_none_of(files, is_input)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      "--file cannot be standard input, which has the cases or answers");
}

absl::StatusOr<std::string> PlainText(absl::string_view what, absl::string_view pasted) {
  std::string text;
  TextDecoder decoder(TextDecoder::Tabs::kKeep);
  decoder.Decode(pasted, text);
  decoder.Finish(text);
  if (!decoder.fault().empty()) {
    return absl::InvalidArgumentError(absl::StrCat(what, ": ", decoder.fault()));
  }
  return text;
}

absl::StatusOr<Arguments> HeldArguments(const v1::Solver& solver, const HeldOptions& options) {
  Arguments held;
  for (const std::string& word : options.values) {
    ASSIGN_OR_RETURN(const auto assignment, SplitAssignment(solver, "--set NAME=VALUE", word));
    ASSIGN_OR_RETURN(std::string value, PlainText(Quoted(word), assignment.second));
    RETURN_IF_ERROR(Add(assignment.first, std::move(value), held));
  }
  bool has_read_input = false;
  for (const std::string& word : options.files) {
    ASSIGN_OR_RETURN(const auto assignment, SplitAssignment(solver, "--file NAME=PATH", word));
    if (assignment.second == "-") {
      if (has_read_input) {
        return absl::InvalidArgumentError("--file: only one can be standard input");
      }
      has_read_input = true;
    }
    ASSIGN_OR_RETURN(std::string value, ReadValue(assignment.second));
    RETURN_IF_ERROR(Add(assignment.first, std::move(value), held));
  }
  return WithTabsAsWanted(solver, std::move(held));
}

absl::StatusOr<Arguments> NamedArguments(const v1::Solver& solver,
                                         const std::vector<std::string>& words, Arguments held) {
  std::vector<std::string> plain;
  for (const std::string& word : words) {
    ASSIGN_OR_RETURN(plain.emplace_back(), PlainText(Quoted(word), word));
  }
  ASSIGN_OR_RETURN(const Arguments typed, NameArguments(plain, NamesByPosition(solver, held)));
  for (const auto& [name, value] : typed) RETURN_IF_ERROR(Add(name, value, held));
  return WithTabsAsWanted(solver, std::move(held));
}

}  // namespace puzzled::client
