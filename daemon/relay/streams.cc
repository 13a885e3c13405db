// The methods with one request, and then responses up to one whose result may name a limit.

#include <algorithm>

#include "common/status_macros.h"
#include "daemon/relay/features.h"
#include "daemon/relay/protocol.h"
#include "daemon/relay/relay.h"

namespace puzzled::daemon {
namespace {

template <typename Response>
class StreamProtocol : public ProtocolFor<Response> {
 public:
  using ProtocolFor<Response>::ProtocolFor;

  absl::Status ReportLimit(v1::Limit limit, const v1::Limits& /*granted*/) final {
    this->response().mutable_result()->set_limit(limit);
    return absl::OkStatus();
  }

 protected:
  void StampResult(const v1::Limits& granted) {
    auto& result = *this->response().mutable_result();
    *result.mutable_limits() = granted;
    if (result.limit() != v1::LIMIT_UNSPECIFIED) this->record().outcome = "limit";
  }
};

class ListCasesProtocol final : public StreamProtocol<v1::ListCasesResponse> {
 public:
  using StreamProtocol::StreamProtocol;

  void Stamp(const v1::Limits& granted) override {
    if (has_result()) StampResult(granted);
  }
};

class ExploreProtocol final : public StreamProtocol<v1::ExploreResponse> {
 public:
  using StreamProtocol::StreamProtocol;

  void Stamp(const v1::Limits& granted) override {
    if (!has_result()) return;
    StampResult(granted);
    response().mutable_result()->set_build(build());
    record().states = response().result().statistics().states_expanded();
  }
};

class GenerateProtocol final : public StreamProtocol<v1::GenerateResponse> {
 public:
  GenerateProtocol(const Route& route, const Write<v1::GenerateResponse>& write, uint64_t levels)
      : StreamProtocol(route, write), levels_(levels) {}

  // Each level, and the search for a first instance before them.
  uint64_t units_of_work() const override { return levels_ + 1; }

  void Stamp(const v1::Limits& granted) override {
    response().set_build(build());
    if (has_result()) StampResult(granted);
  }

 private:
  const uint64_t levels_;
};

absl::Status CheckFilters(const v1::GenerateRequest& request) {
  if (request.has_steps() && request.has_steps_range()) {
    return absl::InvalidArgumentError("steps_range: it cannot go with steps");
  }
  if (request.steps_range().min() > request.steps_range().max()) {
    return absl::InvalidArgumentError(
        "steps_range: its min is above its max, which is 0 if it is left out");
  }
  if (request.cost_range().min() > request.cost_range().max()) {
    return absl::InvalidArgumentError(
        "cost_range: its min is above its max, which is 0 if it is left out");
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status RelayListCases(const Route& route, const v1::ListCasesRequest& request,
                            const Write<v1::ListCasesResponse>& write) {
  RETURN_IF_ERROR(CheckFormat(route.solver, request.format()));
  return GrantAndRelay<ListCasesProtocol>(route, "ListCases", request, write);
}

absl::Status RelayExplore(const Route& route, const v1::ExploreRequest& request,
                          const Write<v1::ExploreResponse>& write) {
  RETURN_IF_ERROR(CheckStrategy(route.solver, request.strategy()));
  return GrantAndRelay<ExploreProtocol>(route, "Explore", request, write);
}

absl::Status RelayGenerate(const Route& route, const v1::GenerateRequest& request,
                           const Write<v1::GenerateResponse>& write) {
  RETURN_IF_ERROR(CheckFormat(route.solver, request.format()));
  RETURN_IF_ERROR(CheckFilters(request));
  return GrantAndRelay<GenerateProtocol>(route, "Generate", request, write,
                                         std::max(request.count(), 1U));
}

}  // namespace puzzled::daemon
