// The RPCs that the daemon serves, and how each is answered.

#pragma once

#include <span>
#include <string>

#include "absl/status/status.h"
#include "daemon/catalog/catalog.h"
#include "daemon/relay/loop.h"
#include "daemon/rpc/exchange.h"
#include "daemon/rpc/request_bytes.h"

namespace puzzled::daemon {

inline constexpr char kSolverService[] = "puzzled.v1.SolverService";
inline constexpr char kPluginService[] = "puzzled.v1.PluginService";

// A method has either `answer` or `relay`.
struct Method {
  // Where its first request names a solver.
  enum SolverField { kNoSolver, kInRequest, kInReplayStart };

  const char* service;
  const char* name;
  SolverField solver_field;
  // From the catalog, with no need of a place. `build` is the named solver's.
  absl::Status (*answer)(const Catalog& catalog, const Build* build, Exchange& exchange) = nullptr;
  // By the plugin.
  absl::Status (*relay)(const Route& route, Exchange& exchange) = nullptr;
  bool reloads_first = false;
};

std::span<const Method> Methods();

// The fields of a call's first request, or of its start. The first of them is the solver.
absl::StatusOr<CommonFields> HeadingOf(const Method& method, absl::string_view request);

}  // namespace puzzled::daemon
