// Hint, StreamHint and Verify, which all begin by playing the caller's moves.

#include "common/message_arena.h"
#include "common/status_macros.h"
#include "common/text.h"
#include "puzzled/internal/methods/methods.h"
#include "puzzled/internal/play/game.h"
#include "puzzled/internal/play/hints.h"

namespace puzzled::internal {
namespace {

constexpr size_t kLongestIllegalMove = 1024;
constexpr int kMostPreviewCells = 32'768;

// Fills in the response, by calling `answer(graph, game)` if the moves are legal.
absl::Status AfterMoves(const Solver& solver, const auto& request, Budget& budget, auto& response,
                        absl::FunctionRef<void(NumberedGraph&, const Game&)> answer) {
  ASSIGN_OR_RETURN(const std::unique_ptr<Instance> instance, InstanceIn(solver, request, budget));
  const std::unique_ptr<NumberedGraph> graph = instance->NumberStates(budget);
  RETURN_IF_ERROR(StatusOf(budget));
  const Game game = Play(*graph, std::vector(request.moves().begin(), request.moves().end()),
                         budget, Spelling::kLoose);
  RETURN_IF_ERROR(StatusOf(budget));
  if (!game.illegal) {
    response.set_state(graph->Text(game.states.back()));
    answer(*graph, game);
  } else {
    v1::IllegalMove& illegal = *response.mutable_illegal();
    illegal.set_number(game.states.size());
    illegal.set_move(Printable(*game.illegal, kLongestIllegalMove));
    illegal.set_state(graph->Text(game.states.back()));
    for (std::string& name : LegalMoves(*graph, game.states.back())) {
      illegal.add_legal(std::move(name));
    }
  }
  return StatusOf(budget);
}

void SetHint(Hint hint, NumberedGraph& graph, StateId state, bool include_picture,
             v1::HintResponse& response) {
  SetDistance(hint.remaining, graph.weighted(), *response.mutable_remaining());
  for (auto& [move, remaining] : hint.moves) {
    v1::LegalMove& legal = *response.add_moves();
    legal.set_move(std::move(move.name));
    legal.set_state(graph.Text(move.to));
    if (graph.weighted()) legal.set_cost(move.cost);
    SetDistance(remaining, graph.weighted(), *legal.mutable_remaining());
  }
  if (include_picture) SetPicture(graph.Draw(state), *response.mutable_picture());
}

void SetPreview(NumberedGraph& graph, const Game& game, bool include_pictures, Budget& budget,
                v1::HintResponse& response) {
  const StateId state = game.states.back();
  const auto mark_goal = [&](StateId at, auto& message) {
    if (graph.IsGoal(at)) SetDistance({Length()}, graph.weighted(), *message.mutable_remaining());
  };
  mark_goal(state, response);
  if (game.spent.back() == kDeadEnd) throw CostOverflow();
  if (graph.weighted()) response.set_cost(game.spent.back());
  if (include_pictures) SetPicture(graph.Draw(state), *response.mutable_picture());
  int cells = 0;
  for (NumberedGraph::Move& move : graph.PlayerMoves(state)) {
    v1::LegalMove& legal = *response.add_moves();
    legal.set_move(std::move(move.name));
    legal.set_state(graph.Text(move.to));
    if (graph.weighted()) legal.set_cost(move.cost);
    mark_goal(move.to, legal);
    if (!include_pictures || cells >= kMostPreviewCells || !budget.Tick()) continue;
    SetPicture(graph.Draw(move.to), *legal.mutable_picture());
    cells += legal.picture().cells_size() + 1;
  }
}

class HintStream : public ResponseStream<v1::StreamHintResponse> {
 public:
  using ResponseStream::ResponseStream;

  void Pulse(const Budget& budget) override {
    *response().mutable_progress() = ProgressOf(budget);
    Send();
  }

  void SendBetter(const v1::Solution& solution) {
    *response().mutable_best() = solution;
    Send();
  }

  void Finish(const v1::HintResponse& hint) {
    *response().mutable_result() = hint;
    Send();
  }
};

}  // namespace

absl::Status HintMethod(const Solver& solver, Host& host) {
  MessageArena arena;
  auto& request = arena.Make<v1::HintRequest>();
  auto& response = arena.Make<v1::HintResponse>();
  if (!host.Read(request)) return absl::CancelledError();
  Budget budget(host.limits(), &host);
  const auto answer = [&](NumberedGraph& graph, const Game& game) {
    if (request.preview()) {
      SetPreview(graph, game, request.include_picture(), budget, response);
      return;
    }
    const StateId state = game.states.back();
    SetHint(MakeHint(graph, state, nullptr, budget), graph, state, request.include_picture(),
            response);
  };
  RETURN_IF_ERROR(AfterMoves(solver, request, budget, response, answer));
  host.Write(response, /*last=*/true);
  return absl::OkStatus();
}

absl::Status StreamHintMethod(const Solver& solver, Host& host) {
  v1::StreamHintRequest request;
  if (!host.Read(request)) return absl::CancelledError();
  HintStream stream(host);
  Budget budget(host.limits(), &stream);
  v1::HintResponse response;
  const auto answer = [&](NumberedGraph& graph, const Game& game) {
    const StateId state = game.states.back();
    const auto play = [&](const Path& path, VisitStep visit) { graph.Play(state, path, visit); };
    const PathRequest wanted = {graph.weighted(), ClampBound(host.context().max_path_steps())};
    BestEffort effort = {[&](const Solution& better) {
      SetSolution(better, play, wanted, *response.mutable_best());
      stream.SendBetter(response.best());
    }};
    Hint hint = MakeHint(graph, state, request.best_effort() ? &effort : nullptr, budget);
    if (hint.remaining.known()) response.clear_best();
    SetHint(std::move(hint), graph, state, request.include_picture(), response);
  };
  RETURN_IF_ERROR(AfterMoves(solver, request, budget, response, answer));
  stream.Finish(response);
  return absl::OkStatus();
}

absl::Status VerifyMethod(const Solver& solver, Host& host) {
  MessageArena arena;
  auto& request = arena.Make<v1::VerifyRequest>();
  auto& response = arena.Make<v1::VerifyResponse>();
  if (!host.Read(request)) return absl::CancelledError();
  Budget budget(host.limits(), &host);
  const auto answer = [&](NumberedGraph& graph, const Game& game) {
    if (game.spent.back() == kDeadEnd) throw CostOverflow();
    const Review review = ReviewGame(graph, game, budget);
    SetDistance(review.remaining, graph.weighted(), *response.mutable_remaining());
    SetDistance(review.par, graph.weighted(), *response.mutable_par());
    if (review.first_wasted) response.set_first_wasted(*review.first_wasted);
    if (review.first_wasted > 0) {
      response.set_first_wasted_move(game.moves[*review.first_wasted - 1]);
    }
    response.set_played(game.moves.size());
    if (graph.weighted()) response.set_cost(game.spent.back());
  };
  RETURN_IF_ERROR(AfterMoves(solver, request, budget, response, answer));
  host.Write(response, /*last=*/true);
  return absl::OkStatus();
}

}  // namespace puzzled::internal
