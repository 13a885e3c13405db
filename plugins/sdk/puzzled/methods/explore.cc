#include "common/status_macros.h"
#include "puzzled/methods/host.h"

namespace puzzled::internal {
namespace {

// Sends layers as they finish; but thin ones, which come by the million, wait for each other.
class LayerStream : public Budget::Listener {
 public:
  explicit LayerStream(Host& host) : host_(host) {}

  bool Cancelled() override { return host_.Cancelled(); }
  void Pulse(const Budget& /*budget*/) override { Send(); }

  void Add(uint64_t states) {
    constexpr uint64_t kThick = 1 << 16;
    constexpr int kMostHeld = 1 << 14;
    response_.add_layers(states);
    if (states >= kThick || response_.layers_size() >= kMostHeld) Send();
  }

  void Finish(const Census& census, const Budget& budget) {
    v1::ExploreResult& result = *response_.mutable_result();
    result.set_limit(LimitOf(budget.stop()));
    result.mutable_farthest()->Add(census.farthest.begin(), census.farthest.end());
    result.set_strategy(Name(census.strategy));
    SetStatistics(budget, *result.mutable_statistics());
    Send();
  }

 private:
  void Send() {
    host_.Write(response_, /*last=*/response_.has_result());
    response_.Clear();
  }

  Host& host_;
  v1::ExploreResponse response_;
};

}  // namespace

absl::Status ExploreMethod(const Solver& solver, Host& host) {
  v1::ExploreRequest request;
  if (!host.Read(request)) return absl::CancelledError();
  LayerStream stream(host);
  Budget budget(host.limits(), &stream);
  ASSIGN_OR_RETURN(const Census census,
                   solver.Explore(ArgumentsIn(request), FindStrategy(solver, request.strategy()),
                                  budget, [&](uint64_t states) { stream.Add(states); }));
  if (budget.stop() == Budget::Stop::kCancelled) return absl::CancelledError();
  stream.Finish(census, budget);
  return absl::OkStatus();
}

}  // namespace puzzled::internal
