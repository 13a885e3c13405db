// The steps that relays share.

#pragma once

#include <memory>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "daemon/pool/worker_call.h"
#include "daemon/relay/route.h"
#include "puzzled/v1/call_context.pb.h"

namespace puzzled::daemon {

// These refuse what the plugin lacks, and might ignore. An empty name asks for nothing.
absl::Status CheckStrategy(const v1::Solver& solver, const std::string& strategy);
absl::Status CheckFeature(const v1::Solver& solver, absl::string_view feature);

// The lower of what was asked and the ceilings.
absl::StatusOr<v1::CallContext> Grant(const v1::Limits& asked, const Route& route);

// UNIMPLEMENTED if the build lacks `method`. Lowers the threads in `context`, which must outlive
// the call, to those that are free.
absl::StatusOr<std::unique_ptr<WorkerCall>> StartCall(const Route& route, const std::string& method,
                                                      v1::CallContext& context,
                                                      const google::protobuf::MessageLite& request);

// Sends a response that is not the last, off the plugin's clock.
template <typename Response>
absl::Status Forward(WorkerCall& call, const Write<Response>& write, const Response& response) {
  const bool sent = call.WaitForClient(response, [&] { return write(response, /*last=*/false); });
  return sent ? absl::OkStatus() : absl::CancelledError();
}

// Rejects the call if `bytes` are not a valid `response`.
absl::Status ParseResponse(WorkerCall& call, absl::string_view bytes,
                           google::protobuf::MessageLite& response);

// Gives each response of a call that has one request to `on_response`. Returns the limit for which
// the plugin was stopped, or LIMIT_UNSPECIFIED if it came to its end.
absl::StatusOr<v1::Limit> ReadResponses(
    WorkerCall& call, absl::FunctionRef<absl::Status(absl::string_view bytes)> on_response);

}  // namespace puzzled::daemon
