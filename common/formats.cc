#include "common/formats.h"

#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/text.h"

namespace puzzled {
namespace {

// Whether two words in a row, such as "POJ 2243", make `problem`.
bool Mentions(absl::string_view summary, const std::string& problem) {
  std::string previous;
  for (const absl::string_view word : absl::StrSplit(summary, absl::ByAnyChar(" (),;"))) {
    const std::string lower = absl::AsciiStrToLower(word);
    if (!previous.empty() && !lower.empty() && previous + lower == problem) return true;
    previous = lower;
  }
  return false;
}

}  // namespace

absl::StatusOr<const v1::Format*> FindFormat(const v1::Solver& solver, absl::string_view name) {
  std::vector<std::string> known;
  for (const v1::Format& format : solver.formats()) {
    if (name.empty() || name == format.name()) return &format;
    known.push_back(format.name());
  }
  if (known.empty()) return absl::UnimplementedError(solver.name() + " has no formats");
  const v1::Format* alike = FormatForProblem(solver, name);
  return absl::InvalidArgumentError(absl::StrCat(
      solver.name(), " has no format ", Quoted(name), "; ",
      alike != nullptr ? "that problem has the format " + alike->name() : Suggestion(name, known)));
}

const v1::Format* FormatForProblem(const v1::Solver& solver, absl::string_view problem) {
  std::string plain = absl::AsciiStrToLower(problem);
  std::erase_if(plain, [](char c) { return !absl::ascii_isalnum(c); });
  for (const v1::Format& format : solver.formats()) {
    if (format.name() == "lines") continue;
    if (format.name() == plain || Mentions(format.summary(), plain)) return &format;
  }
  return nullptr;
}

}  // namespace puzzled
