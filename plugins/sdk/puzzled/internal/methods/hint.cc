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

// Calls `answer(request, graph, game, budget, response)` if the moves are legal.
template <typename Request, typename Response>
absl::Status AfterMoves(const Solver& solver, Host& host, auto answer) {
  MessageArena arena;
  auto& request = arena.Make<Request>();
  auto& response = arena.Make<Response>();
  if (!host.Read(request)) return absl::CancelledError();
  Budget budget(host.limits(), &host);
  ASSIGN_OR_RETURN(const std::unique_ptr<Instance> instance, InstanceIn(solver, request, budget));
  const std::unique_ptr<NumberedGraph> graph = instance->NumberStates(budget);
  RETURN_IF_ERROR(StatusOf(budget));
  const Game game = Play(*graph, std::vector(request.moves().begin(), request.moves().end()),
                         budget, Spelling::kLoose);
  RETURN_IF_ERROR(StatusOf(budget));
  if (game.legal) {
    response.set_state(graph->Text(game.states.back()));
    answer(request, *graph, game, budget, response);
  } else {
    v1::IllegalMove& illegal = *response.mutable_illegal();
    illegal.set_number(game.states.size());
    illegal.set_move(request.moves(static_cast<int>(game.states.size()) - 1));
    illegal.set_state(graph->Text(game.states.back()));
    for (std::string& name : LegalMoves(*graph, game.states.back())) {
      illegal.add_legal(std::move(name));
    }
  }
  RETURN_IF_ERROR(StatusOf(budget));
  host.Write(response, /*last=*/true);
  return absl::OkStatus();
}

void AnswerHint(const v1::HintRequest& request, NumberedGraph& graph, const Game& game,
                Budget& budget, v1::HintResponse& response) {
  Hint hint = MakeHint(graph, game.states.back(), budget);
  SetDistance(hint.remaining, *response.mutable_remaining());
  for (auto& [move, remaining] : hint.moves) {
    v1::LegalMove& legal = *response.add_moves();
    legal.set_move(std::move(move.name));
    legal.set_state(graph.Text(move.to));
    SetDistance(remaining, *legal.mutable_remaining());
  }
  if (request.include_picture()) {
    SetPicture(graph.Draw(game.states.back()), *response.mutable_picture());
  }
}

void AnswerVerify(const v1::VerifyRequest& /*request*/, NumberedGraph& graph, const Game& game,
                  Budget& budget, v1::VerifyResponse& response) {
  const Review review = ReviewGame(graph, game, budget);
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
