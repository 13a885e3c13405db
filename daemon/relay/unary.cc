// The methods whose one response has no place for a limit.

#include <utility>

#include "common/limit_text.h"
#include "common/status_macros.h"
#include "daemon/relay/grant.h"
#include "daemon/relay/protocol.h"
#include "daemon/relay/relay.h"

namespace puzzled::daemon {
namespace {

template <typename Response>
class UnaryProtocol final : public ProtocolFor<Response> {
 public:
  UnaryProtocol(const Route& route, const Write<Response>& write, uint64_t units = 1)
      : ProtocolFor<Response>(route, write), units_(units) {}

  uint64_t units_of_work() const override { return units_; }

  absl::Status ReportLimit(v1::Limit limit, const v1::Limits& granted) override {
    return absl::ResourceExhaustedError(DescribeLimit(limit, granted));
  }

 private:
  const uint64_t units_;
};

}  // namespace

absl::Status RelayDescribeSolver(const Route& route, const v1::DescribeSolverRequest& request,
                                 const Write<v1::DescribeSolverResponse>& write) {
  ASSIGN_OR_RETURN(v1::CallContext context, Grant(v1::Limits(), route));
  UnaryProtocol<v1::DescribeSolverResponse> protocol(route, write);
  return Relay(route, "DescribeSolver", std::move(context), request, protocol);
}

absl::Status RelayGenerateCases(const Route& route, const v1::GenerateCasesRequest& request,
                                const Write<v1::GenerateCasesResponse>& write) {
  return GrantAndRelay<UnaryProtocol<v1::GenerateCasesResponse>>(route, "GenerateCases", request,
                                                                 write);
}

absl::Status RelayTestRules(const Route& route, const v1::TestRulesRequest& request,
                            const Write<v1::TestRulesResponse>& write) {
  constexpr uint64_t kMaxInstances = 64;
  return GrantAndRelay<UnaryProtocol<v1::TestRulesResponse>>(route, "TestRules", request, write,
                                                             kMaxInstances);
}

}  // namespace puzzled::daemon
