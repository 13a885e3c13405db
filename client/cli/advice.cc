#include "client/cli/advice.h"

#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/text.h"

namespace puzzled::client {

absl::Status WithSolverAdvice(const absl::Status& error, const std::string& typed,
                              const v1::ListSolversResponse& candidates) {
  if (!absl::StartsWith(error.message(), NoSuchSolver(typed))) return error;
  const std::string script = absl::StrCat("./", typed, ".py");
  std::error_code ignored;
  if (std::filesystem::is_regular_file(script, ignored)) {
    return absl::NotFoundError(NoSuchSolver(typed) + DidYouMean({script}));
  }

  constexpr size_t kMinLetters = 4;
  if (typed.size() < kMinLetters) return error;
  std::vector<std::string> names;
  for (const v1::Solver& solver : candidates.solvers()) {
    std::string about = absl::AsciiStrToLower(solver.name() + " " + solver.summary());
    std::erase(about, '\'');
    if (absl::StrContains(about, absl::AsciiStrToLower(typed))) names.push_back(solver.name());
  }
  if (names.empty()) return error;
  return absl::NotFoundError(NoSuchSolver(typed) + DidYouMean(names));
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

}  // namespace puzzled::client
