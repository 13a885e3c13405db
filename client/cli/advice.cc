#include "client/cli/advice.h"

#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "common/text.h"

namespace puzzled::client {
namespace {

absl::Status WithSolverAdvice(const absl::Status& error, const SharedFlags& flags) {
  const std::string unknown = absl::StrCat("no solver is called ", Quoted(flags.solver), "; ");
  if (!absl::StartsWith(error.message(), unknown)) return error;
  const std::vector<std::string> names = FindSolversAbout(flags.target, flags.solver);
  if (names.empty()) return error;
  return absl::NotFoundError(
      absl::StrCat(unknown, "did you mean ", absl::StrJoin(names, " or "), "?"));
}

absl::Status WithFileAdvice(const absl::Status& error, const SharedFlags& flags) {
  const absl::string_view message = error.message();
  const absl::string_view parameter = message.substr(0, message.find(": "));
  if (parameter.find_first_of(" -/.") != absl::string_view::npos) return error;
  for (const std::string& word : flags.instance.arguments) {
    const absl::string_view value = absl::StripPrefix(word, absl::StrCat(parameter, "="));
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(std::string(value), ignored)) continue;
    return absl::InvalidArgumentError(absl::StrCat(message, "; to read the file ", Quoted(value),
                                                   ", write --file ", parameter, "=PATH"));
  }
  return error;
}

}  // namespace

absl::Status WithAdvice(const absl::Status& error, const SharedFlags& flags) {
  if (absl::IsNotFound(error)) return WithSolverAdvice(error, flags);
  if (absl::IsInvalidArgument(error)) return WithFileAdvice(error, flags);
  return error;
}

}  // namespace puzzled::client
