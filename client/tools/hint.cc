// puzzle hint, and puzzle verify.

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "client/console.h"
#include "client/json.h"
#include "client/tools/distance.h"
#include "client/tools/show.h"
#include "client/tools/tools.h"

namespace puzzled::client {
namespace {

template <typename Request>
absl::StatusOr<Request> MakeGame(Connection& connection, const InstanceOptions& options,
                                 const std::string& moves) {
  ASSIGN_OR_RETURN(const v1::Solver solver, connection.DescribeSolver(options.solver));
  RETURN_IF_ERROR(CheckFeature(solver, "best-effort", options.best_effort));
  ASSIGN_OR_RETURN(auto request, MakeRequest<Request>(connection, solver, options));
  ASSIGN_OR_RETURN(const std::string text, PlainText("--moves", moves));
  for (const absl::string_view move :
       absl::StrSplit(text, absl::ByAnyChar(" \n"), absl::SkipEmpty())) {
    request.add_moves(std::string(move));
  }
  return request;
}

// Says so, with `json` if that is not null.
CommandResult ReportIllegal(const v1::IllegalMove& illegal, Json json) {
  const std::vector<std::string> legal(illegal.legal().begin(), illegal.legal().end());
  const std::string text = absl::StrCat(
      "move ", illegal.number(), ", ", Quoted(illegal.move()), ", is illegal at ", illegal.state(),
      legal.empty() ? "; no move is legal there" : "; legal there: ", absl::StrJoin(legal, " "));
  const bool wants_json = !json.is_null();
  json["illegal"] = {{"number", illegal.number()},
                     {"move", illegal.move()},
                     {"state", illegal.state()},
                     {"legal", legal}};
  RETURN_IF_ERROR(wants_json ? PrintJson(json) : Print(Printable(text) + "\n"));
  return ExitStatus::kNo;
}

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
  if (hint.remaining().has_limit() && !hint.has_best())
    Tell("puzzle: no solution was found within the limit");
  return hint;
}

// The moves' cost if the instance is weighted, and otherwise their number.
uint64_t Spent(const v1::VerifyResponse& game, uint64_t played) {
  return game.has_cost() ? game.cost() : played;
}

bool Solves(const v1::VerifyResponse& game) { return game.verdict() == v1::VERDICT_SOLVED; }

// Negative only if the puzzle's rules break a law, so that its search misses a shorter solution.
int64_t OverPar(uint64_t spent, const v1::Distance& par) {
  return static_cast<int64_t>(spent) - static_cast<int64_t>(Amount(par));
}

// Follows "solved in 5 moves".
std::string CompareWithPar(uint64_t spent, const v1::Distance& par) {
  constexpr char kLawBroken[] = ", so the plugin breaks a law (see puzzle plugin test)";
  if (par.has_limit()) return "; par is " + DescribeDistance(par);
  if (!par.has_steps()) return absl::StrCat("; the search finds no solution", kLawBroken);
  const int64_t over = OverPar(spent, par);
  if (over == 0) return ", which is par";
  if (over > 0) return absl::StrCat(", ", over, " over the par of ", Amount(par));
  return absl::StrCat(", ", -over, " under the par of ", Amount(par), kLawBroken);
}

// An older plugin leaves these out, and plays one move for each name.
void FillInMoves(const v1::VerifyRequest& request, v1::VerifyResponse& game) {
  if (game.has_played()) return;
  game.set_played(request.moves_size());
  if (game.first_wasted() == 0 || game.first_wasted() > game.played()) return;
  game.set_first_wasted_move(request.moves(static_cast<int>(game.first_wasted() - 1)));
}

Json ToJson(const v1::VerifyResponse& game) {
  const uint64_t played = game.played();
  Json json = {{"verdict", EnumWord(v1::Verdict_Name(game.verdict()))},
               {"played", played},
               {"state", game.state()}};
  if (game.has_cost()) json["cost"] = game.cost();
  AddRemaining(game.remaining(), json);
  json["par"] = AmountOrNull(game.par());
  if (Solves(game) && game.par().has_steps())
    json["over_par"] = OverPar(Spent(game, played), game.par());
  if (game.first_wasted() > 0) json["first_wasted"] = game.first_wasted();
  return json;
}

std::string ToText(const v1::VerifyResponse& game) {
  if (game.verdict() == v1::VERDICT_LIMIT)
    return absl::StrCat("the moves could not be played within the ",
                        LimitName(game.remaining().limit()), " limit\n");
  const uint64_t played = game.played();
  const v1::Distance& par = game.par();
  std::string text = Solves(game) ? "solved in " + Counted(played, "move")
                                  : absl::StrCat("the moves stop short, at ", game.state(), ": ",
                                                 DescribeDistance(game.remaining()));
  if (Solves(game)) {
    if (game.has_cost()) absl::StrAppend(&text, " at a cost of ", game.cost());
    text += CompareWithPar(Spent(game, played), par);
  } else if (par.has_steps()) {
    absl::StrAppend(&text, "; par is ", Amount(par));
  } else {
    text += par.has_limit() ? "; par is " + DescribeDistance(par) : "; the puzzle is unsolvable";
  }
  if (const uint64_t wasted = game.first_wasted(); wasted > 0 && wasted <= played) {
    absl::StrAppend(&text, game.has_cost() ? "; par was lost" : "; the first step was wasted",
                    " at move ", wasted, ", ", Quoted(game.first_wasted_move()));
  }
  return Printable(text) + "\n";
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
  if (hint.has_illegal())
    return ReportIllegal(hint.illegal(), options.json ? Json::object() : Json());
  RETURN_IF_ERROR(
      SaveSvg(SketchState(hint), options, DescribeDistance(hint.remaining()), pictures));
  if (!pictures.show) hint.clear_picture();
  RETURN_IF_ERROR(options.json ? PrintJson(ToJson(hint)) : Print(ToText(hint)));
  if (options.best_effort && (hint.has_best() || hint.remaining().has_steps()))
    return ExitStatus::kDone;
  const auto is_unknown = [](const v1::LegalMove& legal) { return legal.remaining().has_limit(); };
  if (hint.remaining().has_limit() ||
      std::any_of(hint.moves().begin(), hint.moves().end(), is_unknown))
    return ExitStatus::kLimit;
  return hint.remaining().has_steps() ? ExitStatus::kDone : ExitStatus::kNo;
}

CommandResult Verify(const Target& target, const InstanceOptions& options,
                     const std::string& moves) {
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, options.solver));
  ASSIGN_OR_RETURN(const auto request, MakeGame<v1::VerifyRequest>(connection, options, moves));
  ASSIGN_OR_RETURN(v1::VerifyResponse game, connection.Verify(request));
  FillInMoves(request, game);
  if (game.has_illegal())
    return ReportIllegal(game.illegal(), options.json ? Json{{"verdict", "illegal"}} : Json());
  RETURN_IF_ERROR(options.json ? PrintJson(ToJson(game)) : Print(ToText(game)));
  if (game.verdict() == v1::VERDICT_LIMIT) return ExitStatus::kLimit;
  return Solves(game) ? ExitStatus::kDone : ExitStatus::kNo;
}

}  // namespace puzzled::client
