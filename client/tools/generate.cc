// puzzle generate: levels, or a folder of test data.

#include <algorithm>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/console.h"
#include "client/json.h"
#include "client/tools/judge_files.h"
#include "client/tools/save_file.h"
#include "client/tools/tools.h"

namespace puzzled::client {
namespace {

// Prints levels as they come, unless they must be counted first.
class LevelPrinter {
 public:
  LevelPrinter(const v1::Format& format, bool json) : format_(format), json_(json) {}

  uint64_t count() const { return count_; }

  // A later attempt sends the same levels again.
  absl::StatusOr<v1::GenerateResult> Fetch(Connection& connection,
                                           const v1::GenerateRequest& request) {
    v1::GenerateResult result;
    const auto attempt = [&] {
      uint64_t received = 0;
      return connection.Generate(request, [&](const v1::GenerateResponse& response) {
        if (std::exchange(build_, response.build()) != response.build() && count_ > 0) {
          return absl::DataLossError(
              "the levels broke off, and the next daemon has another build of the plugin");
        }
        for (const v1::Level& level : response.levels()) {
          if (++received > count_) Add(level);
        }
        result = response.result();
        if (!json_ && !format_.counted()) RETURN_IF_ERROR(Print(std::exchange(text_, {})));
        ShowProgress(absl::StrCat(count_, " of ", Counted(request.count(), "level")));
        return absl::OkStatus();
      });
    };
    RETURN_IF_ERROR(connection.Retry(attempt));
    if (json_) {
      RETURN_IF_ERROR(PrintJson(array_));
    } else if (count_ > 0) {
      RETURN_IF_ERROR(Print(absl::StrCat(format_.counted() ? absl::StrCat(count_, "\n") : "", text_,
                                         format_.terminator())));
    }
    return result;
  }

 private:
  void Add(const v1::Level& level) {
    ++count_;
    if (!json_) {
      text_ += level.text();
      return;
    }
    const std::map<std::string, std::string> arguments(level.arguments().begin(),
                                                       level.arguments().end());
    array_.push_back({{"arguments", arguments}, {"steps", level.steps()}});
  }

  const v1::Format& format_;
  const bool json_;
  uint64_t count_ = 0;
  std::string build_, text_;
  Json array_ = Json::array();
};

Ending PrintLevels(Connection& connection, InstanceOptions instance,
                   const GenerateOptions& options) {
  // The search for a level that does not exist might never end.
  if (FromProto(instance.limits.timeout()) == Duration())
    *instance.limits.mutable_timeout() = ToProto(std::chrono::seconds(10));
  ASSIGN_OR_RETURN(
      const v1::Format format,
      FindFormat(connection, instance.solver, options.format.empty() ? "lines" : options.format));
  ASSIGN_OR_RETURN(auto request, MakeRequest<v1::GenerateRequest>(connection, instance));
  request.set_format(format.name());
  request.set_count(options.count.value_or(1));
  if (options.steps) request.set_steps(*options.steps);
  request.set_seed(ChooseSeed(options.seed));

  LevelPrinter printer(format, instance.json);
  ASSIGN_OR_RETURN(const v1::GenerateResult result, printer.Fetch(connection, request));
  const uint64_t count = printer.count();
  if (format.max_cases() > 0 && count > format.max_cases()) {
    Tell(absl::StrCat("puzzle: the judge's own files have at most ",
                      Counted(format.max_cases(), "case")));
  }
  const std::string level =
      absl::StrCat("level", options.steps ? " of " + Counted(*options.steps, "step") : "");
  if (result.exhausted()) {
    Tell(absl::StrCat(
        "puzzle: no ", count > 0 ? "further " : "", level, " exists ",
        format.name() == "lines" ? "among the instances that " + instance.solver + " draws from"
                                 : "within the limits of " + format.name(),
        count > 0 ? absl::StrCat("; there are only ", count)
        : format.name() == "lines"
            ? "; a board's size and a default goal stay as they are unless you set them"
            : ""));
    return ExitStatus::kNo;
  }
  if (result.limit() == v1::LIMIT_UNSPECIFIED) return ExitStatus::kDone;
  Tell(absl::StrCat("puzzle: no ", count > 0 ? "further " : "", level, " was found before ",
                    DescribeLimit(result.limit(), result.limits()), "; one may yet exist"));
  return ExitStatus::kLimit;
}

Ending WriteTestData(Connection& connection, const InstanceOptions& instance,
                     const GenerateOptions& options) {
  struct Group {
    const char* name;
    v1::Selection selection;
  };
  constexpr std::array<Group, 3> kGroups = {{{"boundary", v1::SELECTION_BOUNDARY},
                                             {"random", v1::SELECTION_UNSPECIFIED},
                                             {"hardest", v1::SELECTION_HARDEST}}};
  constexpr uint32_t kMostCases = 10'000;
  if (options.count > kMostCases)
    return absl::InvalidArgumentError(
        absl::StrCat("--count: with --out it is at most ", kMostCases));

  ASSIGN_OR_RETURN(const v1::Format format,
                   FindFormat(connection, instance.solver, options.format));
  const size_t per_file = format.one_case_suffices() ? 1
                          : format.max_cases() > 0   ? format.max_cases()
                                                     : kMostCases;
  ASSIGN_OR_RETURN(auto request, MakeRequest<v1::SampleRequest>(connection, instance));
  request.set_format(format.name());
  request.set_count(options.count.value_or(per_file == 1 ? 10 : 100));
  request.set_seed(ChooseSeed(options.seed));
  const v1::ReplayStart start =
      MakeStart(connection, instance.solver, format.name(), instance.limits);

  // All is made and checked before anything is written.
  std::vector<std::pair<std::filesystem::path, std::string>> files;
  const int digits =
      per_file == 1 ? static_cast<int>(absl::StrCat(kGroups.size() * request.count()).size()) : 0;
  for (const Group& group : kGroups) {
    request.set_selection(group.selection);
    ASSIGN_OR_RETURN(const v1::SampleResponse response, connection.Sample(request));
    const std::vector<v1::Case> cases(response.cases().begin(), response.cases().end());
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
  return ExitStatus::kDone;
}

}  // namespace

Ending Generate(const Target& target, const InstanceOptions& instance,
                const GenerateOptions& options) {
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, instance.solver));
  return options.folder.empty() ? PrintLevels(connection, instance, options)
                                : WriteTestData(connection, instance, options);
}

}  // namespace puzzled::client
