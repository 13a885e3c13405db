// What a relay knows of the plugin that a call goes to.

#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "absl/status/status.h"
#include "daemon/report/call_record.h"
#include "puzzled/v1/call_context.pb.h"

namespace puzzled::daemon {

class Protocol;

// The most that any call is granted.
struct Ceilings {
  Duration time = std::chrono::minutes(1);
  uint64_t memory = uint64_t{1} << 30;
  uint32_t threads = 1;
  // For a call that asks for no amount. 0 stands for the most.
  uint64_t usual_memory = 0;
  uint32_t usual_threads = 0;
  uint64_t path_steps = 100'000;
  uint64_t request_size = uint64_t{8} << 20;
  Duration client_wait = std::chrono::minutes(5);
  Duration load_time = std::chrono::seconds(5);
  std::string cache_folder = {};  // Empty for none.
  bool ends_with_call = false;    // The daemon is private, and exits after this call.
};

// A call that has been checked, and granted its limits.
struct GrantedCall {
  const std::string& method;
  v1::CallContext context;
  const google::protobuf::MessageLite& request;
  Protocol& protocol;
};

struct Route {
  const v1::Solver& solver;
  const std::string& build;
  const Ceilings& ceilings;
  CallRecord* record;  // For the relay to add to.

  // Runs a call to its end, in a worker or in an exported game.
  std::function<absl::Status(GrantedCall call)> carry;
};

// Sends a response; false if the client has gone. The `last` may wait to leave with the status.
template <typename Response>
using Write = std::function<bool(const Response& response, bool last)>;

}  // namespace puzzled::daemon
