// The part that each RPC adds to the carrying of a call.

#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "common/message_arena.h"
#include "common/status_macros.h"
#include "daemon/relay/grant.h"
#include "daemon/relay/route.h"

namespace puzzled::daemon {

// One RPC's rules, and the state of one call under them.
class Protocol {
 public:
  using Message = google::protobuf::MessageLite;

  virtual ~Protocol() = default;

  // The latest response, and whether it is the last. The loop holds that one back until the plugin
  // has ended.
  virtual Message& response() = 0;
  virtual bool has_result() const = 0;
  virtual bool Send(bool last) = 0;

  // The time limits that the call may use in all, given the requests so far.
  virtual uint64_t units_of_work() const { return 1; }

  // Sees each response as it comes. Returns how it breaks the protocol, or null.
  virtual const char* Inspect() { return nullptr; }

  // Waits for the client's next request. Null at their end.
  virtual absl::StatusOr<const Message*> NextRequest() { return nullptr; }
  virtual bool streams_requests() const { return false; }

  // Speaks for a plugin that was stopped: makes the empty response the last, or returns an error.
  virtual absl::Status ReportLimit(v1::Limit limit, const v1::Limits& granted) = 0;

  // Adds what the call knows to an error that ends it.
  virtual absl::Status Explain(absl::Status error) const { return error; }

  // Fills in the daemon's fields of a response that is about to be sent, and of the call's record.
  virtual void Stamp(const v1::Limits& /*granted*/) {}
};

// What is the same in every protocol with this response.
template <typename Response>
class ProtocolFor : public Protocol {
 public:
  ProtocolFor(const Route& route, const Write<Response>& write) : route_(route), write_(write) {}

  Response& response() final { return response_; }
  const Response& response() const { return response_; }
  bool Send(bool last) final { return write_(response_, last); }

  bool has_result() const final {
    if constexpr (requires { response_.has_result(); }) {
      return response_.has_result();
    } else {
      return true;
    }
  }

 protected:
  const std::string& build() const { return route_.build; }
  CallRecord& record() const { return *route_.record; }

 private:
  const Route& route_;
  const Write<Response>& write_;
  MessageArena arena_;
  Response& response_ = arena_.Make<Response>();
};

// Runs a call to its end. UNIMPLEMENTED if the build lacks `method`, or a feature that `request`
// needs.
absl::Status Relay(const Route& route, const std::string& method, v1::CallContext context,
                   const Protocol::Message& request, Protocol& protocol);

// Grants the request its limits, and relays it under a `MethodProtocol(route, arguments...)`.
template <typename MethodProtocol, typename Request, typename... Arguments>
absl::Status GrantAndRelay(const Route& route, const std::string& method, const Request& request,
                           const Arguments&... arguments) {
  ASSIGN_OR_RETURN(v1::CallContext context, Grant(request.limits(), route));
  MethodProtocol protocol(route, arguments...);
  return Relay(route, method, std::move(context), request, protocol);
}

// Sends the last response of a call, which the protocol holds.
absl::Status EndWithResult(Protocol& protocol, const v1::Limits& granted);

// Sends the last response of a call whose plugin was stopped.
absl::Status EndAtLimit(Protocol& protocol, v1::Limit limit, const v1::Limits& granted);

}  // namespace puzzled::daemon
