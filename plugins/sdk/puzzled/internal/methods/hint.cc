// Hint and Verify, which both begin by playing the caller's moves.

#include <vector>

#include "common/message_arena.h"
#include "common/status_macros.h"
#include "puzzled/internal/methods/methods.h"
#include "puzzled/internal/play/game.h"

namespace puzzled::internal {
namespace {

void SetDistance(const Distance& distance, v1::Distance& message) {
  if (!distance.known()) {
    message.set_limit(LimitOf(distance.stop));
    message.set_lower_bound(distance.steps);
  } else if (distance.steps == kNoPath) {
    message.set_dead_end(true);
  } else {
    message.set_steps(distance.steps);
  }
}

// Calls `answer(request, model, game, budget, response)` if the moves are legal.
template <typename Request, typename Response>
absl::Status AfterMoves(const Solver& solver, Host& host, auto answer) {
  MessageArena arena;
  auto& request = arena.Make<Request>();
  auto& response = arena.Make<Response>();
  if (!host.Read(request)) return absl::CancelledError();
  Budget budget(host.limits(), &host);
  const auto make_model = [&] { return solver.MakeModel(ArgumentsIn(request), budget); };
  ASSIGN_OR_RETURN(const std::unique_ptr<Model> model, budget.ChargeFor(make_model));
  RETURN_IF_ERROR(StatusOf(budget));
  const Game game = Play(*model, std::vector(request.moves().begin(), request.moves().end()),
                         budget, Spelling::kLoose);
  RETURN_IF_ERROR(StatusOf(budget));
  if (game.legal) {
    response.set_state(model->Text(game.states.back()));
    answer(request, *model, game, budget, response);
  } else {
    v1::IllegalMove& illegal = *response.mutable_illegal();
    illegal.set_number(game.states.size());
    illegal.set_move(request.moves(static_cast<int>(game.states.size()) - 1));
    illegal.set_state(model->Text(game.states.back()));
    for (std::string& name : LegalMoves(*model, game.states.back()))
      illegal.add_legal(std::move(name));
  }
  RETURN_IF_ERROR(StatusOf(budget));
  host.Write(response, /*last=*/true);
  return absl::OkStatus();
}

void AnswerHint(const v1::HintRequest& request, Model& model, const Game& game, Budget& budget,
                v1::HintResponse& response) {
  Hint hint = MakeHint(model, game.states.back(), budget);
  SetDistance(hint.remaining, *response.mutable_remaining());
  for (auto& [move, remaining] : hint.moves) {
    v1::LegalMove& legal = *response.add_moves();
    legal.set_move(std::move(move.name));
    legal.set_state(model.Text(move.to));
    SetDistance(remaining, *legal.mutable_remaining());
  }
  if (request.include_picture())
    SetPicture(model.Draw(game.states.back()), *response.mutable_picture());
}

void AnswerVerify(const v1::VerifyRequest& /*request*/, Model& model, const Game& game,
                  Budget& budget, v1::VerifyResponse& response) {
  const Review review = ReviewGame(model, game, budget);
  SetDistance(review.remaining, *response.mutable_remaining());
  SetDistance(review.par, *response.mutable_par());
  if (review.first_wasted) response.set_first_wasted(*review.first_wasted);
}

}  // namespace

absl::Status HintMethod(const Solver& solver, Host& host) {
  return AfterMoves<v1::HintRequest, v1::HintResponse>(solver, host, AnswerHint);
}

absl::Status VerifyMethod(const Solver& solver, Host& host) {
  return AfterMoves<v1::VerifyRequest, v1::VerifyResponse>(solver, host, AnswerVerify);
}

}  // namespace puzzled::internal
