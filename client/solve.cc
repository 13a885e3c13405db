// puzzle solve.

#include "absl/strings/str_cat.h"
#include "client/commands.h"
#include "client/console.h"
#include "client/json.h"
#include "client/path_printer.h"
#include "client/solution_lister.h"
#include "common/features.h"
#include "common/status_macros.h"
#include "common/text.h"
#include "common/units.h"

namespace puzzled::client {
namespace {

constexpr char kBestEffortAdvice[] = "--best-effort looks for a good solution without the proof";

// Tells whoever waits for a long search how it is getting on, and what is left if they stop it.
class SearchReport {
 public:
  SearchReport(bool advises, bool json) : advises_(advises), json_(json) {}
  SearchReport(const SearchReport&) = delete;
  SearchReport& operator=(const SearchReport&) = delete;
  ~SearchReport() { ClearLastWords(); }

  void Add(const v1::SolveResponse& response) {
    if (response.has_best()) {
      const v1::Solution& best = response.best();
      best_ = (json_ ? JsonText({{"best", SolutionToJson(best)}}) : DescribeBest(best)) + "\n";
      // First, since whoever reads of the solution may stop the search at once.
      KeepForInterrupt();
      ReportBetter(best);
    } else if (response.has_progress()) {
      const v1::Progress& progress = response.progress();
      bound_ = DescribeLowerBound(progress.lower_bound(), progress.weighted());
      KeepForInterrupt();
      Show(progress);
    } else {
      ClearLastWords();
    }
  }

 private:
  void KeepForInterrupt() const {
    const std::string advice = advises_ ? absl::StrCat("; ", kBestEffortAdvice) : "";
    SetLastWords(best_, absl::StrCat("interrupted", bound_, advice));
  }

  void Show(const v1::Progress& progress) {
    constexpr int kSlowSeconds = 3;
    const bool is_slow = progress.statistics().elapsed().seconds() >= kSlowSeconds;
    if (advises_ && is_slow && !has_advised_ && ShowsProgress()) {
      has_advised_ = true;
      Warn(kBestEffortAdvice);
    }
    ShowProgress(DescribeProgress(progress));
  }

  const bool advises_;
  const bool json_;
  bool has_advised_ = false;
  std::string best_;
  std::string bound_;
};

absl::StatusOr<PicturedResult> FetchAndPrint(Connection& connection,
                                             const v1::SolveRequest& request,
                                             PathPrinter::Style style, bool advises) {
  const bool json = style == PathPrinter::Style::kJson;
  SearchReport report(advises, json);
  PathPrinter printer(style);
  SolutionLister lister(json);
  PicturedResult solution;
  size_t steps = 0;
  const auto on_response = [&](v1::SolveResponse& response) {
    report.Add(response);
    if (request.all()) {
      RETURN_IF_ERROR(lister.Add(response));
      response.clear_path();
    }
    for (v1::Step& step : *response.mutable_path()) {
      RETURN_IF_ERROR(printer.Add(step));
      if (step.has_picture() && solution.pictured_steps.size() < request.max_pictures()) {
        solution.pictured_steps[steps] = std::move(step);
      }
      ++steps;
    }
    if (response.has_result()) solution.result = response.result();
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(connection.Retry([&] {
    printer.Restart();
    lister.Restart();
    solution = {};
    steps = 0;
    return connection.Solve(request, on_response);
  }));
  if (solution.result.outcome() == v1::OUTCOME_UNSPECIFIED) {
    return absl::InternalError("the daemon sent no result");
  }
  if (solution.result.outcome() != v1::OUTCOME_SOLVED) solution.pictured_steps.clear();
  const auto& best_path = solution.result.best().path();
  for (int step = 0; step < best_path.size(); ++step) {
    if (best_path[step].has_picture()) solution.pictured_steps[step] = best_path[step];
  }
  const bool lines_alone =
      request.all() && !request.count() && !json && solution.result.has_steps();
  if (!lines_alone) RETURN_IF_ERROR(printer.Finish(solution.result));
  return solution;
}

void Explain(const v1::SolveRequest& request, const v1::SolveResult& result, bool advises) {
  const uint64_t max_path_steps = request.max_path_steps();
  if (result.path_omitted() && (max_path_steps > 0 || request.all())) {
    const std::string why =
        result.steps() > max_path_steps
            ? absl::StrCat("it has over ", max_path_steps, " steps (--max-path)")
            : "it does not fit in --max-memory, or in the daemon's own --max-path";
    Warn("the path is left out: " + why);
  }
  if (result.solutions_limit() != v1::LIMIT_UNSPECIFIED) {
    Warn(absl::StrCat(DescribeLimit(result.solutions_limit(), result.limits()),
                      " before the solutions were ",
                      result.solutions().empty() ? "counted" : "all listed"));
  }
  if (result.outcome() != v1::OUTCOME_LIMIT) return;
  const bool found_none = request.best_effort() && !result.has_best();
  Warn(absl::StrCat(DescribeLimit(result.limit(), result.limits()),
                    found_none ? " before any solution was found" : "",
                    DescribeLowerBound(result.lower_bound(), result.weighted())));
  if (advises) Warn(kBestEffortAdvice);
}

ExitStatus StatusOf(const v1::SolveRequest& request, const v1::SolveResult& result) {
  if (result.outcome() == v1::OUTCOME_UNSOLVABLE) return ExitStatus::kNo;
  if (result.solutions_limit() != v1::LIMIT_UNSPECIFIED) return ExitStatus::kLimit;
  if (request.all() && result.path_omitted()) return ExitStatus::kLimit;
  return result.has_steps() || result.has_best() ? ExitStatus::kDone : ExitStatus::kLimit;
}

}  // namespace

CommandResult Solve(const Target& target, InstanceOptions instance, const SolveOptions& options) {
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, instance.solver));
  ASSIGN_OR_RETURN(const v1::Solver solver, connection.DescribeSolver(instance.solver));
  if (instance.best_effort) SetDefaultTimeout(instance.limits);
  ASSIGN_OR_RETURN(auto request, MakeRequest<v1::SolveRequest>(solver, instance));
  request.set_max_path_steps(options.max_path_steps);
  request.set_max_pictures(options.max_pictures);
  request.set_count(options.count);
  request.set_all(options.all);
  request.set_best_effort(instance.best_effort);
  const bool advises =
      HasFeature(solver, "best-effort") && !instance.best_effort && !options.count && !options.all;
  auto style = options.brief ? PathPrinter::Style::kMovesAlone : PathPrinter::Style::kTable;
  if (instance.json) style = PathPrinter::Style::kJson;
  ASSIGN_OR_RETURN(const PicturedResult solution,
                   FetchAndPrint(connection, request, style, advises));
  if (options.draw) RETURN_IF_ERROR(options.draw(solution));
  Explain(request, solution.result, advises);
  return StatusOf(request, solution.result);
}

}  // namespace puzzled::client
