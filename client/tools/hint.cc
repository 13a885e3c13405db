// puzzle hint.

#include "absl/strings/str_cat.h"
#include "client/console.h"
#include "client/json.h"
#include "client/tools/distance.h"
#include "client/tools/game.h"
#include "client/tools/show.h"
#include "client/tools/tools.h"
#include "common/features.h"

namespace puzzled::client {
namespace {

Json ToJson(const v1::HintResponse& hint) {
  Json json = {{"state", hint.state()}};
  AddRemaining(hint.remaining(), json);
  Json& moves = json["moves"] = Json::array();
  for (const v1::LegalMove& legal : hint.moves()) {
    Json& move = moves.emplace_back(Json{{"move", legal.move()}, {"state", legal.state()}});
    if (legal.has_cost()) move["cost"] = legal.cost();
    AddRemaining(legal.remaining(), move);
  }
  if (hint.more_moves() > 0) json["more_moves"] = hint.more_moves();
  if (hint.has_best()) json["best"] = SolutionToJson(hint.best());
  if (hint.has_picture()) json["picture"] = PictureToJson(hint.picture());
  if (hint.has_statistics()) json["statistics"] = StatisticsToJson(hint.statistics());
  return json;
}

Storyboard SketchState(const v1::HintResponse& hint) {
  return Sketch(std::vector{std::pair(std::string(), hint.picture())});
}

std::string ToText(const v1::HintResponse& hint) {
  std::vector<std::vector<std::string>> rows;
  for (const v1::LegalMove& legal : hint.moves()) {
    rows.push_back({legal.move(), legal.move() == legal.state() ? "" : legal.state(),
                    legal.has_cost() ? absl::StrCat("cost ", legal.cost()) : "",
                    DescribeDistance(legal.remaining())});
  }
  std::string text = absl::StrCat(hint.has_picture() ? DrawInText(SketchState(hint)) : "",
                                  Printable(hint.state()), hint.state().empty() ? "" : ": ",
                                  DescribeDistance(hint.remaining()), "\n", Table(rows, "  "));
  if (hint.more_moves() > 0) absl::StrAppend(&text, "  and ", hint.more_moves(), " more\n");
  if (hint.has_best()) absl::StrAppend(&text, DescribeBest(hint.best()), "\n");
  return text;
}

std::string ToOutput(const v1::HintResponse& hint, bool json) {
  return json ? JsonText(ToJson(hint)) + "\n" : ToText(hint);
}

void KeepForInterrupt(v1::HintResponse so_far, const std::optional<v1::Solution>& best, bool json) {
  if (!so_far.has_remaining()) so_far.mutable_remaining()->set_limit(v1::LIMIT_UNSPECIFIED);
  if (best && so_far.remaining().has_limit()) *so_far.mutable_best() = *best;
  SetLastWords(ToOutput(so_far, json), "interrupted");
}

absl::StatusOr<v1::HintResponse> FetchStreamed(Connection& connection,
                                               const v1::StreamHintRequest& request, bool json) {
  v1::HintResponse hint;
  v1::HintResponse so_far;
  std::optional<v1::Solution> best;
  const auto on_response = [&](v1::StreamHintResponse& response) {
    if (response.has_result()) hint = std::move(*response.mutable_result());
    if (response.has_so_far()) so_far = response.so_far();
    if (response.has_best()) best = response.best();
    // First, since whoever reads of a solution may stop the search at once.
    if (response.has_so_far() || response.has_best()) KeepForInterrupt(so_far, best, json);
    if (response.has_best()) ReportBetter(response.best());
    if (response.has_progress()) ShowProgress(DescribeProgress(response.progress()));
    return absl::OkStatus();
  };
  const absl::Status status =
      connection.Retry([&] { return connection.StreamHint(request, on_response); });
  ClearLastWords();
  RETURN_IF_ERROR(status);
  if (request.best_effort() && hint.remaining().has_limit() && !hint.has_best()) {
    Warn("no solution was found within the limit");
  }
  return hint;
}

absl::StatusOr<v1::HintResponse> FetchHint(Connection& connection, InstanceOptions options,
                                           const std::string& moves, bool show) {
  ASSIGN_OR_RETURN(const v1::Solver solver, connection.DescribeSolver(options.solver));
  if (options.best_effort) SetDefaultTimeout(options.limits);
  if (!options.best_effort && !HasMethod(solver, "StreamHint")) {
    ASSIGN_OR_RETURN(auto request, MakeGame<v1::HintRequest>(solver, options, moves));
    request.set_include_picture(show);
    request.set_best_only(options.best_only);
    return connection.Hint(request);
  }
  ASSIGN_OR_RETURN(auto request, MakeGame<v1::StreamHintRequest>(solver, options, moves));
  request.set_include_picture(show);
  request.set_best_effort(options.best_effort);
  request.set_best_only(options.best_only);
  return FetchStreamed(connection, request, options.json);
}

}  // namespace

CommandResult Hint(const Target& target, const InstanceOptions& options, const std::string& moves,
                   const PictureOptions& pictures) {
  RETURN_IF_ERROR(CheckSvgPath(pictures));
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, options.solver));
  ASSIGN_OR_RETURN(v1::HintResponse hint, FetchHint(connection, options, moves, pictures.wanted()));
  if (hint.has_illegal()) {
    return ReportIllegal(hint.illegal(), options.json ? Json::object() : Json());
  }
  RETURN_IF_ERROR(
      SaveSvg(SketchState(hint), options, DescribeDistance(hint.remaining()), pictures));
  if (!pictures.show) hint.clear_picture();
  RETURN_IF_ERROR(Print(ToOutput(hint, options.json)));
  if (options.best_effort && (hint.has_best() || hint.remaining().has_steps())) {
    return ExitStatus::kDone;
  }
  const auto is_unknown = [](const v1::LegalMove& legal) { return legal.remaining().has_limit(); };
  if (hint.remaining().has_limit() ||
      std::any_of(hint.moves().begin(), hint.moves().end(), is_unknown)) {
    return ExitStatus::kLimit;
  }
  return hint.remaining().has_steps() ? ExitStatus::kDone : ExitStatus::kNo;
}

}  // namespace puzzled::client
