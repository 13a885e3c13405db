// puzzle generate --out.

#include <fnmatch.h>

#include <algorithm>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/console.h"
#include "client/tools/judge_files.h"
#include "client/tools/save_file.h"
#include "client/tools/tools.h"
#include "common/features.h"

namespace puzzled::client {
namespace {

// The files in `folder` that are named as ours are.
size_t CountTestFiles(const std::string& folder) {
  size_t count = 0;
  std::error_code error;
  for (std::filesystem::directory_iterator item(folder, error), end; !error && item != end;
       item.increment(error)) {
    for (const char* pattern : {"[0-9]*-boundary.in", "[0-9]*-random.in", "[0-9]*-hardest.in"}) {
      if (fnmatch(pattern, item->path().filename().c_str(), 0) == 0) ++count;
    }
  }
  return count;
}

// Long cases do not come twice by chance, and would swell the request.
void Avoid(const std::vector<v1::TestCase>& cases, v1::GenerateCasesRequest& request) {
  constexpr size_t kLongCase = 16 << 10;
  for (const v1::TestCase& made : cases) {
    if (made.text().size() < kLongCase) request.add_avoid(made.text());
  }
}

// For answering the cases that it makes.
v1::ReplayStart StartFor(const v1::GenerateCasesRequest& request) {
  v1::ReplayStart start;
  start.set_solver(request.solver());
  start.set_format(request.format());
  *start.mutable_limits() = request.limits();
  for (const std::string& name : request.held()) {
    (*start.mutable_arguments())[name] = request.arguments().at(name);
  }
  return start;
}

}  // namespace

CommandResult GenerateTestData(const Target& target, const InstanceOptions& instance,
                               const GenerateOptions& options) {
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, instance.solver));
  struct Group {
    const char* name;
    v1::CaseKind kind;
  };
  constexpr std::array<Group, 3> kGroups = {{{"boundary", v1::CASE_KIND_BOUNDARY},
                                             {"random", v1::CASE_KIND_RANDOM},
                                             {"hardest", v1::CASE_KIND_HARDEST}}};
  constexpr uint32_t kMaxCases = 10'000;
  if (options.count > kMaxCases) {
    return absl::InvalidArgumentError(
        absl::StrCat("--count: with --out it is at most ", kMaxCases));
  }

  ASSIGN_OR_RETURN(const v1::Solver solver, connection.DescribeSolver(instance.solver));
  ASSIGN_OR_RETURN(const v1::Format format, ChooseFormat(solver, options.format));
  size_t per_file = format.max_cases() > 0 ? format.max_cases() : kMaxCases;
  if (format.one_case_suffices()) per_file = 1;
  ASSIGN_OR_RETURN(auto request, MakeRequest<v1::GenerateCasesRequest>(solver, instance));
  request.set_format(format.name());
  request.set_count(options.count.value_or(per_file == 1 ? 10 : 100));
  request.set_seed(ChooseSeed(options.seed));
  const v1::ReplayStart start = StartFor(request);

  // All is made and checked before anything is written.
  std::vector<std::pair<std::filesystem::path, std::string>> files;
  const int digits =
      per_file == 1 ? static_cast<int>(absl::StrCat(kGroups.size() * request.count()).size()) : 0;
  for (const Group& group : kGroups) {
    request.set_kind(group.kind);
    ASSIGN_OR_RETURN(const v1::GenerateCasesResponse response, connection.GenerateCases(request));
    const std::vector<v1::TestCase> cases(response.cases().begin(), response.cases().end());
    if (HasFeature(solver, "avoid-cases")) Avoid(cases, request);
    for (size_t first = 0; first < cases.size(); first += per_file) {
      const std::string input = JudgeFile(
          format, std::span(cases).subspan(first, std::min(per_file, cases.size() - first)));
      ASSIGN_OR_RETURN(std::string answers, AnswersTo(connection, start, input));
      const std::string stem =
          absl::StrFormat("%0*d-%s", std::max(digits, 3), files.size() / 2 + 1, group.name);
      files.emplace_back(std::filesystem::path(options.folder) / (stem + ".in"), input);
      files.emplace_back(std::filesystem::path(options.folder) / (stem + ".ans"),
                         std::move(answers));
    }
  }
  for (const auto& [path, bytes] : files) {
    if (std::error_code ignored; options.force || !exists(symlink_status(path, ignored))) continue;
    return absl::InvalidArgumentError(
        path.string() + " exists already, so nothing was written; --force overwrites");
  }
  for (const auto& [path, bytes] : files) RETURN_IF_ERROR(SaveFile(path, bytes, options.force));
  RETURN_IF_ERROR(
      Print(absl::StrCat("wrote ", Counted(files.size() / 2, "pair"), " of .in and .ans files to ",
                         Printable(options.folder), "\n")));
  if (const size_t found = CountTestFiles(options.folder); found > files.size() / 2) {
    Warn(absl::StrCat("the folder also has ", Counted(found - files.size() / 2, "pair"),
                      " from an earlier run"));
  }
  return ExitStatus::kDone;
}

}  // namespace puzzled::client
