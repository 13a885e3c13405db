#include "common/status_macros.h"
#include "puzzled/internal/methods/methods.h"

namespace puzzled::internal {
namespace {

// Sends layers as they finish; but thin ones, which come by the million, wait for each other.
class LayerStream : public ResponseStream<v1::ExploreResponse> {
 public:
  using ResponseStream::ResponseStream;

  void Add(uint64_t states) {
    constexpr uint64_t kThick = 1 << 16;
    constexpr int kMaxHeld = 1 << 14;
    response().add_layers(states);
    if (states >= kThick || response().layers_size() >= kMaxHeld) Send();
  }

  void Finish(const Census& census, const Budget& budget) {
    v1::ExploreResult& result = *response().mutable_result();
    result.set_limit(LimitOf(budget.stop()));
    for (const std::string& state : census.farthest) {
      if (result.ByteSizeLong() > PUZZLED_MAX_MESSAGE_SIZE / 2) break;
      result.add_farthest(Clipped(state));
    }
    result.set_up_to_symmetry(census.up_to_symmetry);
    result.set_strategy(census.algorithm->name);
    SetStatistics(budget, *result.mutable_statistics());
    Send();
  }
};

}  // namespace

absl::Status ExploreMethod(const Solver& solver, Host& host) {
  v1::ExploreRequest request;
  if (!host.Read(request)) return absl::CancelledError();
  LayerStream stream(host);
  Budget budget(host.limits(), &stream);
  ASSIGN_OR_RETURN(const std::unique_ptr<Instance> instance,
                   InstanceIn(solver, request, budget, Purpose::kExplore));
  const Algorithm* const forced = FindAlgorithm(solver.algorithms, request.strategy());
  const auto on_layer = [&](uint64_t states) { stream.Add(states); };
  const std::optional<Census> census = instance->Explore(forced, on_layer, budget);
  if (!census) return Invalid("strategy: ", request.strategy(), " cannot explore this instance");
  if (budget.stop() == Budget::Stop::kCancelled) return absl::CancelledError();
  stream.Finish(*census, budget);
  return absl::OkStatus();
}

}  // namespace puzzled::internal
