// puzzle hint, and puzzle verify.

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "client/console.h"
#include "client/json.h"
#include "client/tools/pictures/storyboard.h"
#include "client/tools/tools.h"

namespace puzzled::client {
namespace {

template <typename Request>
absl::StatusOr<Request> MakeGame(Connection& connection, const InstanceOptions& options,
                                 const std::string& moves) {
  ASSIGN_OR_RETURN(auto request, MakeRequest<Request>(connection, options));
  ASSIGN_OR_RETURN(const std::string text, PlainText("--moves", moves));
  for (const absl::string_view move :
       absl::StrSplit(text, absl::ByAnyChar(" \n"), absl::SkipEmpty())) {
    request.add_moves(std::string(move));
  }
  return request;
}

std::string Describe(const v1::Distance& distance) {
  if (distance.has_steps())
    return distance.steps() == 0 ? "solved" : Counted(distance.steps(), "step") + " to go";
  if (!distance.has_limit()) return "dead end";
  return absl::StrCat("not known within the ", LimitName(distance.limit()), " limit; at least ",
                      Counted(distance.lower_bound(), "step"));
}

Json StepsOrNull(const v1::Distance& distance) {
  return distance.has_steps() ? Json(distance.steps()) : Json();
}

void AddRemaining(const v1::Distance& distance, Json& json) {
  json["remaining"] = StepsOrNull(distance);
  if (distance.dead_end()) json["dead_end"] = true;
  if (!distance.has_limit()) return;
  json["limit"] = LimitName(distance.limit());
  json["lower_bound"] = distance.lower_bound();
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
    AddRemaining(legal.remaining(),
                 moves.emplace_back(Json{{"move", legal.move()}, {"state", legal.state()}}));
  }
  if (hint.has_picture()) json["picture"] = PictureToJson(hint.picture());
  return json;
}

std::string ToText(const v1::HintResponse& hint) {
  std::vector<std::vector<std::string>> rows;
  for (const v1::LegalMove& legal : hint.moves()) {
    rows.push_back({legal.move(), legal.move() == legal.state() ? "" : legal.state(),
                    Describe(legal.remaining())});
  }
  return absl::StrCat(hint.has_picture() ? DrawInText(Sketch(hint.picture())) : "",
                      Printable(hint.state()), hint.state().empty() ? "" : ": ",
                      Describe(hint.remaining()), "\n", Table(rows, "  "));
}

bool Solves(const v1::VerifyResponse& game) { return game.verdict() == v1::VERDICT_SOLVED; }

// Negative only if the puzzle's rules break a law, so that its search misses a shorter solution.
int64_t OverPar(uint64_t played, const v1::Distance& par) {
  return static_cast<int64_t>(played) - static_cast<int64_t>(par.steps());
}

// Follows "solved in 5 moves".
std::string CompareWithPar(uint64_t played, const v1::Distance& par) {
  constexpr char kLawBroken[] = ", so the plugin breaks a law (see puzzle plugin test)";
  if (par.has_limit()) return "; par is " + Describe(par);
  if (!par.has_steps()) return absl::StrCat("; the search finds no solution", kLawBroken);
  const int64_t over = OverPar(played, par);
  if (over == 0) return ", which is par";
  if (over > 0) return absl::StrCat(", ", over, " over the par of ", par.steps());
  return absl::StrCat(", ", -over, " under the par of ", par.steps(), kLawBroken);
}

Json ToJson(const v1::VerifyResponse& game, uint64_t played) {
  Json json = {{"verdict", EnumWord(v1::Verdict_Name(game.verdict()))},
               {"played", played},
               {"state", game.state()}};
  AddRemaining(game.remaining(), json);
  json["par"] = StepsOrNull(game.par());
  if (Solves(game) && game.par().has_steps()) json["over_par"] = OverPar(played, game.par());
  if (game.first_wasted() > 0) json["first_wasted"] = game.first_wasted();
  return json;
}

std::string ToText(const v1::VerifyResponse& game, const v1::VerifyRequest& request) {
  if (game.verdict() == v1::VERDICT_LIMIT)
    return absl::StrCat("the moves could not be played within the ",
                        LimitName(game.remaining().limit()), " limit\n");
  const uint64_t played = request.moves_size();
  const v1::Distance& par = game.par();
  std::string text = Solves(game) ? "solved in " + Counted(played, "move")
                                  : absl::StrCat("the moves stop short, at ", game.state(), ": ",
                                                 Describe(game.remaining()));
  if (Solves(game)) {
    text += CompareWithPar(played, par);
  } else if (par.has_steps()) {
    absl::StrAppend(&text, "; par is ", par.steps());
  } else {
    text += par.has_limit() ? "; par is " + Describe(par) : "; the puzzle is unsolvable";
  }
  if (const uint64_t wasted = game.first_wasted(); wasted > 0 && wasted <= played) {
    absl::StrAppend(&text, "; the first step was wasted at move ", wasted, ", ",
                    Quoted(request.moves(static_cast<int>(wasted - 1))));
  }
  return Printable(text) + "\n";
}

}  // namespace

CommandResult Hint(const Target& target, const InstanceOptions& options, const std::string& moves,
                   bool show) {
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, options.solver));
  ASSIGN_OR_RETURN(auto request, MakeGame<v1::HintRequest>(connection, options, moves));
  request.set_include_picture(show);
  ASSIGN_OR_RETURN(const v1::HintResponse hint, connection.Hint(request));
  if (hint.has_illegal())
    return ReportIllegal(hint.illegal(), options.json ? Json::object() : Json());
  RETURN_IF_ERROR(options.json ? PrintJson(ToJson(hint)) : Print(ToText(hint)));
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
  ASSIGN_OR_RETURN(const v1::VerifyResponse game, connection.Verify(request));
  if (game.has_illegal())
    return ReportIllegal(game.illegal(), options.json ? Json{{"verdict", "illegal"}} : Json());
  RETURN_IF_ERROR(options.json ? PrintJson(ToJson(game, request.moves_size()))
                               : Print(ToText(game, request)));
  if (game.verdict() == v1::VERDICT_LIMIT) return ExitStatus::kLimit;
  return Solves(game) ? ExitStatus::kDone : ExitStatus::kNo;
}

}  // namespace puzzled::client
