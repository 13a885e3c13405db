// puzzle hint.

#include "absl/strings/str_cat.h"
#include "client/console.h"
#include "client/json.h"
#include "client/tools/distance.h"
#include "client/tools/game.h"
#include "client/tools/show.h"
#include "client/tools/tools.h"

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
  if (hint.has_best()) json["best"] = SolutionToJson(hint.best());
  if (hint.has_picture()) json["picture"] = PictureToJson(hint.picture());
  return json;
}

std::string DescribeAdvice(const v1::Solution& best) {
  std::string text = absl::StrCat("the best solution found takes ", DescribeLength(best), ":");
  for (const v1::Step& step : best.path()) {
    if (!step.move().empty()) absl::StrAppend(&text, " ", step.move());
  }
  return absl::StrCat(Printable(text), best.truncated() ? " ..." : "", "\n");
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
  return absl::StrCat(hint.has_picture() ? DrawInText(SketchState(hint)) : "",
                      Printable(hint.state()), hint.state().empty() ? "" : ": ",
                      DescribeDistance(hint.remaining()), "\n", Table(rows, "  "),
                      hint.has_best() ? DescribeAdvice(hint.best()) : "");
}

absl::StatusOr<v1::HintResponse> FetchHint(Connection& connection, const InstanceOptions& options,
                                           const std::string& moves, bool show) {
  ASSIGN_OR_RETURN(auto request, MakeGame<v1::HintRequest>(connection, options, moves));
  request.set_include_picture(show);
  return connection.Hint(request);
}

absl::StatusOr<v1::HintResponse> FetchBestEffort(Connection& connection, InstanceOptions options,
                                                 const std::string& moves, bool show) {
  SetDefaultTimeout(options);
  ASSIGN_OR_RETURN(auto request, MakeGame<v1::StreamHintRequest>(connection, options, moves));
  request.set_include_picture(show);
  request.set_best_effort(true);
  v1::HintResponse hint;
  const auto on_response = [&](const v1::StreamHintResponse& response) {
    if (response.has_progress()) ShowProgress(DescribeProgress(response.progress()));
    if (response.has_best()) ReportBetter(response.best());
    hint = response.result();
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(connection.Retry([&] { return connection.StreamHint(request, on_response); }));
  if (hint.remaining().has_limit() && !hint.has_best()) {
    Warn("no solution was found within the limit");
  }
  return hint;
}

}  // namespace

CommandResult Hint(const Target& target, const InstanceOptions& options, const std::string& moves,
                   const PictureOptions& pictures) {
  RETURN_IF_ERROR(CheckSvgPath(pictures));
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, options.solver));
  ASSIGN_OR_RETURN(v1::HintResponse hint,
                   options.best_effort
                       ? FetchBestEffort(connection, options, moves, pictures.wanted())
                       : FetchHint(connection, options, moves, pictures.wanted()));
  if (hint.has_illegal()) {
    return ReportIllegal(hint.illegal(), options.json ? Json::object() : Json());
  }
  RETURN_IF_ERROR(
      SaveSvg(SketchState(hint), options, DescribeDistance(hint.remaining()), pictures));
  if (!pictures.show) hint.clear_picture();
  RETURN_IF_ERROR(options.json ? PrintJson(ToJson(hint)) : Print(ToText(hint)));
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
