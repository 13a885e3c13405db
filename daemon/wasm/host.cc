// The daemon of an exported game: the relays and one plugin, with JSON in place of gRPC. These are
// the functions that client/export/worker.js calls.

#include <map>
#include <new>
#include <string>
#include <tuple>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/proto_json.h"
#include "common/status_macros.h"
#include "common/text.h"
#include "daemon/relay/protocol.h"
#include "daemon/relay/relay.h"
#include "daemon/wasm/direct_call.h"
#include "daemon/wasm/heap_tables.h"
#include "daemon/wasm/imports.h"

namespace puzzled::daemon {
namespace {

struct Host {
  v1::Solver solver;
  std::string build;
  Ceilings ceilings;
  const puzzled_table_host* tables = nullptr;
  std::string input;
};

Host& TheHost() {
  static Host host;
  return host;
}

bool SendJson(const google::protobuf::MessageLite& response, bool /*last*/) {
  const absl::StatusOr<std::string> json =
      JsonFromBinary(response.GetTypeName(), response.SerializeAsString());
  if (json.ok()) page::Respond(json->data(), json->size());
  return json.ok();
}

// A request need not name the solver, since there is only one.
template <typename Request>
absl::StatusOr<Request> ReadRequest(const Route& route, absl::string_view json) {
  Request request;
  ASSIGN_OR_RETURN(const std::string binary, BinaryFromJson(request.GetTypeName(), json));
  std::ignore = request.ParseFromString(binary);
  if constexpr (requires { request.solver(); }) {
    if (!request.solver().empty() && request.solver() != route.solver.name()) {
      return absl::NotFoundError(NoSuchSolver(request.solver()) + "this is " + route.solver.name());
    }
  }
  return request;
}

template <typename Request, typename Response>
absl::Status ReadAndRelay(absl::Status (*relay)(const Route&, const Request&,
                                                const Write<Response>&),
                          const Route& route, absl::string_view json) {
  ASSIGN_OR_RETURN(const Request request, ReadRequest<Request>(route, json));
  return relay(route, request, SendJson);
}

using Handlers =
    std::map<absl::string_view, absl::Status (*)(const Route&, absl::string_view json)>;

template <auto kRelay>
Handlers::value_type HandlerFor(NamedRelay<kRelay> relay) {
  return {relay.method, [](const Route& route, absl::string_view json) {
            return ReadAndRelay(kRelay, route, json);
          }};
}

absl::Status Replay(const Route& route, absl::string_view json) {
  ASSIGN_OR_RETURN(auto request, ReadRequest<v1::ReplayRequest>(route, json));
  return RelayReplay(route, request, [](v1::ReplayRequest& /*next*/) { return false; }, SendJson);
}

absl::Status ListSolvers(const Route& route, absl::string_view json) {
  RETURN_IF_ERROR(ReadRequest<v1::ListSolversRequest>(route, json).status());
  v1::ListSolversResponse response;
  *response.add_solvers() = route.solver;
  SendJson(response, /*last=*/true);
  return absl::OkStatus();
}

absl::Status DescribeSolver(const Route& route, absl::string_view json) {
  RETURN_IF_ERROR(ReadRequest<v1::DescribeSolverRequest>(route, json).status());
  v1::DescribeSolverResponse response;
  *response.mutable_solver() = route.solver;
  SendJson(response, /*last=*/true);
  return absl::OkStatus();
}

// With a `limit`, the plugin is not called, and the answer is that it reached that.
absl::Status Answer(absl::string_view method, absl::string_view json, v1::Limit limit) {
  static const Handlers kMethods = std::apply(
      [](auto... relays) {
        return Handlers{{"ListSolvers", ListSolvers},
                        {"DescribeSolver", DescribeSolver},
                        {"Replay", Replay},
                        HandlerFor(relays)...};
      },
      kOneRequestRelays);
  const auto found = kMethods.find(method);
  if (found == kMethods.end()) {
    return absl::UnimplementedError(absl::StrCat("there is no method ", Quoted(method)));
  }
  const Host& host = TheHost();
  const auto carry = [&](const GrantedCall& call) {
    if (limit == v1::LIMIT_UNSPECIFIED) return CallDirectly(call, *host.tables);
    return EndAtLimit(call.protocol, limit, call.context.limits());
  };
  CallRecord unreported;
  return found->second({host.solver, host.build, host.ceilings, &unreported, carry}, json);
}

absl::Status Describe(Host& host) {
  const auto carry = [&](const GrantedCall& call) { return CallDirectly(call, *host.tables); };
  const auto keep = [&](const v1::DescribeSolverResponse& response, bool /*last*/) {
    host.solver = response.solver();
    host.solver.set_build(host.build);
    return true;
  };
  CallRecord unreported;
  return RelayDescribeSolver({host.solver, host.build, host.ceilings, &unreported, carry}, {},
                             keep);
}

void Report(const absl::Status& status) {
  if (status.ok()) return;
  const std::string code = absl::AsciiStrToLower(absl::StatusCodeToString(status.code()));
  page::Fail(code.data(), code.size(), status.message().data(), status.message().size());
}

}  // namespace

// Room for the text that the next of the functions below is to read.
extern "C" char* puzzled_input(uint32_t size) {
  TheHost().input.assign(size, '\0');
  return TheHost().input.data();
}

// The text is the build's id.
extern "C" void puzzled_start(double max_memory, double max_table_memory) {
  Host& host = TheHost();
  host.build = host.input;
  host.ceilings.memory = static_cast<uint64_t>(max_memory);
  host.tables = &HeapTables(static_cast<uint64_t>(max_table_memory));
  Report(Describe(host));
}

// The text is the method's name, and then the request. `limit` is a puzzled.v1.Limit.
extern "C" void puzzled_answer(uint32_t method_size, int limit) {
  const absl::string_view input = TheHost().input;
  try {
    Report(Answer(input.substr(0, method_size), input.substr(method_size),
                  static_cast<v1::Limit>(limit)));
  } catch (const std::bad_alloc&) {
    Report(absl::ResourceExhaustedError("the request does not fit in memory"));
  }
}

}  // namespace puzzled::daemon
