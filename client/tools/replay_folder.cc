// puzzle replay SOLVER DIR.

#include <atomic>
#include <filesystem>
#include <future>
#include <map>
#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/console.h"
#include "client/tools/test_folder.h"
#include "client/tools/tools.h"

namespace puzzled::client {
namespace {

namespace fs = std::filesystem;

absl::StatusOr<InputFile> OpenAnswers(const fs::path& input) {
  if (const std::optional<fs::path> answers = FindAnswers(input)) return InputFile::Open(*answers);
  return absl::InvalidArgumentError(input.native() + ": there is no .ans or .out beside it");
}

struct Report {
  ExitStatus status;
  std::string summary;  // One line, which begins with the file's name.
  std::string details = {};
};

absl::StatusOr<Report> Test(Connection& connection, const v1::ReplayStart& start,
                            const fs::path& path) {
  ASSIGN_OR_RETURN(InputFile input, InputFile::Open(path));
  ASSIGN_OR_RETURN(InputFile answers, OpenAnswers(path));
  std::string details;
  uint64_t skipped = 0;
  const ReplayJob job = {.start = start,
                         .input = input,
                         .answers = &answers,
                         .on_output =
                             [&](absl::string_view output) {
                               if (start.explain()) absl::StrAppend(&details, output);
                               return absl::OkStatus();
                             },
                         .on_skipped =
                             [&](const v1::CaseError& error) {
                               ++skipped;
                               absl::StrAppend(&details, "       ",
                                               Printable(DescribeError(error, input)), "\n");
                             }};
  const absl::StatusOr<ReplayEnd> end = RunReplay(connection, job);
  if (!end.ok()) {
    return Report{ExitStatusFor(end.status()),
                  absl::StrCat(input.name(), ": ", end.status().message())};
  }
  if (end->error) return Report{end->status, DescribeError(*end->error, input), details};
  if (end->difference) {
    return Report{end->status, DescribeDifference(*end->difference, input, answers), details};
  }
  std::string summary = absl::StrCat(input.name(), ": ", Counted(end->cases, "case"));
  if (skipped > 0) absl::StrAppend(&summary, ", ", skipped, " skipped");
  return Report{end->status, summary, details};
}

const char* Word(ExitStatus status) {
  constexpr std::array kWords = {"ok", "wrong", "bad", "limit", "failed"};
  return kWords[static_cast<int>(status)];
}

}  // namespace

CommandResult ReplayFolders(const Target& target, const ReplayOptions& options) {
  if (!options.expect.empty()) {
    return absl::InvalidArgumentError("--expect cannot go with a folder, whose answers are in it");
  }
  if (options.json) return absl::InvalidArgumentError("--json cannot go with a folder");
  if (options.best_effort) {
    return absl::InvalidArgumentError(
        "--best-effort cannot go with a folder, whose answers are checked");
  }
  std::vector<fs::path> inputs;
  for (const std::string& operand : options.files) {
    ASSIGN_OR_RETURN(const std::vector<fs::path> found, FindInputs(operand));
    inputs.insert(inputs.end(), found.begin(), found.end());
  }
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, options.cases.solver));
  ASSIGN_OR_RETURN(const CaseSetup setup, options.SetUp(connection));
  const v1::ReplayStart& start = setup.start;

  // Several files at a time, to spread over replicas; and on a connection each, since that is what
  // a proxy spreads.
  const size_t replicas = connection.replicas();
  std::vector<std::promise<Report>> promises(inputs.size());
  std::vector<std::future<Report>> reports;
  reports.reserve(promises.size());
  for (std::promise<Report>& promise : promises) reports.push_back(promise.get_future());
  std::atomic<size_t> next = 0;
  std::vector<Connection> connections;
  connections.push_back(std::move(connection));
  while (!target.server.empty() &&
         connections.size() < std::min(std::max<size_t>(replicas, 4), inputs.size())) {
    ASSIGN_OR_RETURN(Connection another, Connection::Open(target));
    connections.push_back(std::move(another));
  }
  std::vector<std::jthread> lanes;
  lanes.reserve(connections.size());
  for (Connection& own : connections) {
    lanes.emplace_back([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        const size_t index = next.fetch_add(1);
        if (index >= inputs.size()) break;
        const absl::StatusOr<Report> report = Test(own, start, inputs[index]);
        promises[index].set_value(report.value_or(
            Report{ExitStatusFor(report.status()), std::string(report.status().message())}));
      }
    });
  }

  ExitStatus worst = ExitStatus::kDone;
  std::map<ExitStatus, uint64_t> counts;
  for (std::future<Report>& pending : reports) {
    const Report report = pending.get();
    RETURN_IF_ERROR(Print(absl::StrFormat("%-6s %s\n%s", Word(report.status),
                                          Printable(report.summary), report.details)));
    worst = Worse(worst, report.status);
    ++counts[report.status];
  }
  std::vector<std::string> tallies;
  tallies.reserve(counts.size());
  for (const auto& [status, count] : counts) {
    tallies.push_back(absl::StrCat(count, " ", Word(status)));
  }
  RETURN_IF_ERROR(Print(
      absl::StrCat(Counted(inputs.size(), "file"), ": ", absl::StrJoin(tallies, ", "), "\n")));
  if (options.cases.format.empty() && counts[ExitStatus::kNo] == inputs.size()) {
    Warn(absl::StrCat("none is right in the format ", start.format(),
                      "; if they are for another judge, give --format"));
  }
  return worst;
}

}  // namespace puzzled::client
