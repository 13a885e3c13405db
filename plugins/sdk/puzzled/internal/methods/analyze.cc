#include "common/status_macros.h"
#include "puzzled/internal/methods/methods.h"
#include "puzzled/internal/play/analysis.h"

namespace puzzled::internal {

absl::Status AnalyzeMethod(const Solver& solver, Host& host) {
  v1::AnalyzeRequest request;
  if (!host.Read(request)) return absl::CancelledError();
  Budget budget(host.limits(), &host);
  ASSIGN_OR_RETURN(const std::unique_ptr<Instance> instance, InstanceIn(solver, request, budget));
  RETURN_IF_ERROR(StatusOf(budget));
  const Analysis analysis = Analyze(*instance, budget);
  RETURN_IF_ERROR(StatusOf(budget));

  v1::AnalyzeResponse response;
  SetDistance(analysis.par, instance->weighted(), *response.mutable_par());
  if (analysis.solutions) response.set_solutions(*analysis.solutions);
  if (analysis.first_moves) response.set_first_moves(*analysis.first_moves);
  if (analysis.best_first_moves) response.set_best_first_moves(*analysis.best_first_moves);
  if (analysis.states) response.set_states(*analysis.states);
  response.set_states_seen(analysis.states_seen);
  if (analysis.dead_ends) response.set_dead_ends(*analysis.dead_ends);
  if (analysis.farthest) {
    v1::FarthestState& farthest = *response.mutable_farthest();
    farthest.set_state(Clipped(analysis.farthest->state));
    SetDistance({analysis.farthest->length}, instance->weighted(), *farthest.mutable_remaining());
  }
  response.set_up_to_symmetry(analysis.up_to_symmetry);
  response.set_limit(LimitOf(analysis.stop));
  host.Write(response, /*last=*/true);
  return absl::OkStatus();
}

}  // namespace puzzled::internal
