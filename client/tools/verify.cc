// puzzle verify.

#include "absl/strings/str_cat.h"
#include "client/console.h"
#include "client/json.h"
#include "client/tools/distance.h"
#include "client/tools/game.h"
#include "client/tools/tools.h"
#include "common/features.h"

namespace puzzled::client {
namespace {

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

Json ToJson(const v1::VerifyResponse& game) {
  const uint64_t played = game.played();
  Json json = {{"verdict", EnumWord(v1::Verdict_Name(game.verdict()))},
               {"played", played},
               {"state", game.state()}};
  if (game.has_cost()) json["cost"] = game.cost();
  AddRemaining(game.remaining(), json);
  json["par"] = AmountOrNull(game.par());
  if (Solves(game) && game.par().has_steps()) {
    json["over_par"] = OverPar(Spent(game, played), game.par());
  }
  if (game.first_wasted() > 0) json["first_wasted"] = game.first_wasted();
  return json;
}

std::string ToText(const v1::VerifyResponse& game) {
  if (game.verdict() == v1::VERDICT_LIMIT) {
    return absl::StrCat("the moves could not be played within the ",
                        LimitName(game.remaining().limit()), " limit\n");
  }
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

std::string ToOutput(const v1::VerifyResponse& game, bool json) {
  return json ? JsonText(ToJson(game)) + "\n" : ToText(game);
}

absl::StatusOr<v1::VerifyResponse> FetchStreamed(Connection& connection,
                                                 const v1::StreamVerifyRequest& request,
                                                 bool json) {
  constexpr Duration kMaxSilence = std::chrono::milliseconds(300);
  v1::VerifyResponse game;
  bool has_told = false;
  const Clock::time_point begin = Clock::now();
  const auto on_response = [&](const v1::StreamVerifyResponse& response) {
    if (response.has_result()) game = response.result();
    if (response.has_so_far()) {
      game = response.so_far();
      SetLastWords(ToOutput(game, json), "interrupted");
    }
    if (!response.has_progress()) return absl::OkStatus();
    if (game.has_par() && Clock::now() - begin > kMaxSilence && !has_told) {
      has_told = true;
      Warn(Solves(game) ? "the moves solve it; now searching for par"
                        : "the moves are legal, but do not solve it; now searching for par");
    }
    ShowProgress(DescribeProgress(response.progress()));
    return absl::OkStatus();
  };
  const absl::Status status =
      connection.Retry([&] { return connection.StreamVerify(request, on_response); });
  ClearLastWords();
  RETURN_IF_ERROR(status);
  return game;
}

absl::StatusOr<v1::VerifyResponse> FetchGame(Connection& connection, const InstanceOptions& options,
                                             const std::string& moves) {
  ASSIGN_OR_RETURN(const v1::Solver solver, connection.DescribeSolver(options.solver));
  if (HasMethod(solver, "StreamVerify")) {
    ASSIGN_OR_RETURN(const auto request, MakeGame<v1::StreamVerifyRequest>(solver, options, moves));
    return FetchStreamed(connection, request, options.json);
  }
  ASSIGN_OR_RETURN(const auto request, MakeGame<v1::VerifyRequest>(solver, options, moves));
  return connection.Verify(request);
}

}  // namespace

CommandResult Verify(const Target& target, const InstanceOptions& options,
                     const std::string& moves) {
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, options.solver));
  ASSIGN_OR_RETURN(const v1::VerifyResponse game, FetchGame(connection, options, moves));
  if (game.has_illegal()) {
    return ReportIllegal(game.illegal(), options.json ? Json{{"verdict", "illegal"}} : Json());
  }
  RETURN_IF_ERROR(Print(ToOutput(game, options.json)));
  if (game.verdict() == v1::VERDICT_LIMIT) return ExitStatus::kLimit;
  return Solves(game) ? ExitStatus::kDone : ExitStatus::kNo;
}

}  // namespace puzzled::client
