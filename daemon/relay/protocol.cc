#include "daemon/relay/protocol.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/features.h"
#include "common/status_macros.h"
#include "daemon/relay/features.h"

namespace puzzled::daemon {

absl::Status Relay(const Route& route, const std::string& method, v1::CallContext context,
                   const Protocol::Message& request, Protocol& protocol) {
  RETURN_IF_ERROR(CheckFeatures(route.solver, request));
  if (method != "DescribeSolver" && !HasMethod(route.solver, method)) {
    return absl::UnimplementedError(absl::StrCat(route.solver.name(), " does not offer ", method));
  }
  return route.carry({method, std::move(context), request, protocol});
}

absl::Status EndWithResult(Protocol& protocol, const v1::Limits& granted) {
  protocol.Stamp(granted);
  protocol.Send(/*last=*/true);
  return absl::OkStatus();
}

absl::Status EndAtLimit(Protocol& protocol, v1::Limit limit, const v1::Limits& granted) {
  protocol.response().Clear();
  RETURN_IF_ERROR(protocol.ReportLimit(limit, granted));
  return EndWithResult(protocol, granted);
}

}  // namespace puzzled::daemon
