#include "daemon/rpc/methods.h"

#include <array>

#include "common/status_macros.h"
#include "daemon/relay/relay.h"
#include "daemon/rpc/request_bytes.h"

namespace puzzled::daemon {
namespace {

absl::Status ListSolvers(const Catalog& catalog, const Build* /*build*/, Exchange& exchange) {
  v1::ListSolversResponse response;
  for (const auto& build : catalog.List()) *response.add_solvers() = build->description;
  exchange.Write(response, /*last=*/true);
  return absl::OkStatus();
}

absl::Status DescribeSolver(const Catalog& /*catalog*/, const Build* build, Exchange& exchange) {
  v1::DescribeSolverResponse response;
  *response.mutable_solver() = build->description;
  exchange.Write(response, /*last=*/true);
  return absl::OkStatus();
}

absl::Status ListPlugins(const Catalog& catalog, const Build* /*build*/, Exchange& exchange) {
  exchange.Write(catalog.Status(), /*last=*/true);
  return absl::OkStatus();
}

absl::Status ReloadPlugins(const Catalog& catalog, const Build* /*build*/, Exchange& exchange) {
  const v1::ListPluginsResponse listed = catalog.Status();
  v1::ReloadPluginsResponse response;
  *response.mutable_plugins() = listed.plugins();
  *response.mutable_folder_errors() = listed.folder_errors();
  exchange.Write(response, /*last=*/true);
  return absl::OkStatus();
}

template <typename Response>
Write<Response> WriteTo(Exchange& exchange) {
  return
      [&exchange](const Response& response, bool last) { return exchange.Write(response, last); };
}

template <typename Request, typename Response>
absl::Status ReadAndRelay(absl::Status (*relay)(const Route&, const Request&,
                                                const Write<Response>&),
                          const Route& route, Exchange& exchange) {
  Request request;
  RETURN_IF_ERROR(exchange.Read(request).status());
  return relay(route, request, WriteTo<Response>(exchange));
}

template <auto kRelay>
absl::Status WithOneRequest(const Route& route, Exchange& exchange) {
  return ReadAndRelay(kRelay, route, exchange);
}

absl::Status Replay(const Route& route, Exchange& exchange) {
  v1::ReplayRequest request;
  RETURN_IF_ERROR(exchange.Read(request).status());
  const auto read = [&exchange](v1::ReplayRequest& next) { return exchange.Read(next); };
  return RelayReplay(route, request, read, WriteTo<v1::ReplayResponse>(exchange));
}

template <auto kRelay>
constexpr Method Relayed(NamedRelay<kRelay> relay) {
  return {kSolverService, relay.method, Method::kInRequest, nullptr, WithOneRequest<kRelay>};
}

constexpr auto kMethods = std::apply(
    [](auto... relays) {
      return std::array{
          Method{kSolverService, "ListSolvers", Method::kNoSolver, ListSolvers},
          Method{kSolverService, "DescribeSolver", Method::kInRequest, DescribeSolver},
          Method{kSolverService, "Replay", Method::kInReplayStart, nullptr, Replay},
          Relayed(relays)...,
          Method{kPluginService, "ListPlugins", Method::kNoSolver, ListPlugins},
          Method{kPluginService, "ReloadPlugins", Method::kNoSolver, ReloadPlugins, nullptr,
                 /*reloads_first=*/true},
      };
    },
    kOneRequestRelays);

}  // namespace

std::span<const Method> Methods() { return kMethods; }

absl::StatusOr<CommonFields> HeadingOf(const Method& method, absl::string_view request) {
  if (method.solver_field != Method::kInReplayStart) return CommonFieldsOf(request);
  ASSIGN_OR_RETURN(const CommonFields outer, CommonFieldsOf(request));
  if (outer.first.empty()) {
    return absl::InvalidArgumentError("start: the first message must have it");
  }
  return CommonFieldsOf(outer.first);
}

}  // namespace puzzled::daemon
