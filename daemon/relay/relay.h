// Relays carry one RPC between a client and a plugin. They hold the plugin to the protocol, and
// speak for it when it had to be killed. They know messages, but not gRPC.

#pragma once

#include <functional>
#include <tuple>

#include "absl/status/status.h"
#include "daemon/relay/route.h"

namespace puzzled::daemon {

absl::Status RelaySolve(const Route& route, const v1::SolveRequest& request,
                        const Write<v1::SolveResponse>& write);

// Replaces a request with the next one. False at the end.
using ReadReplay = std::function<absl::StatusOr<bool>(v1::ReplayRequest& request)>;

// `request` is the first.
absl::Status RelayReplay(const Route& route, v1::ReplayRequest& request, const ReadReplay& read,
                         const Write<v1::ReplayResponse>& write);

absl::Status RelayListCases(const Route& route, const v1::ListCasesRequest& request,
                            const Write<v1::ListCasesResponse>& write);

absl::Status RelayExplore(const Route& route, const v1::ExploreRequest& request,
                          const Write<v1::ExploreResponse>& write);

absl::Status RelayGenerate(const Route& route, const v1::GenerateRequest& request,
                           const Write<v1::GenerateResponse>& write);

absl::Status RelayHint(const Route& route, const v1::HintRequest& request,
                       const Write<v1::HintResponse>& write);

absl::Status RelayStreamHint(const Route& route, const v1::StreamHintRequest& request,
                             const Write<v1::StreamHintResponse>& write);
absl::Status RelayAnalyze(const Route& route, const v1::AnalyzeRequest& request,
                          const Write<v1::AnalyzeResponse>& write);
absl::Status RelayVerify(const Route& route, const v1::VerifyRequest& request,
                         const Write<v1::VerifyResponse>& write);
absl::Status RelayStreamVerify(const Route& route, const v1::StreamVerifyRequest& request,
                               const Write<v1::StreamVerifyResponse>& write);

// The rest have no way to report a limit in their response, so one is RESOURCE_EXHAUSTED.
absl::Status RelayDescribeSolver(const Route& route, const v1::DescribeSolverRequest& request,
                                 const Write<v1::DescribeSolverResponse>& write);

absl::Status RelayGenerateCases(const Route& route, const v1::GenerateCasesRequest& request,
                                const Write<v1::GenerateCasesResponse>& write);

absl::Status RelayTestRules(const Route& route, const v1::TestRulesRequest& request,
                            const Write<v1::TestRulesResponse>& write);

template <auto kRelay>
struct NamedRelay {
  const char* method;
};

// The RPCs that a plugin answers and that have one request, which is all but Replay.
inline constexpr std::tuple kOneRequestRelays = {
    NamedRelay<RelaySolve>{"Solve"},         NamedRelay<RelayListCases>{"ListCases"},
    NamedRelay<RelayExplore>{"Explore"},     NamedRelay<RelayAnalyze>{"Analyze"},
    NamedRelay<RelayHint>{"Hint"},           NamedRelay<RelayStreamHint>{"StreamHint"},
    NamedRelay<RelayVerify>{"Verify"},       NamedRelay<RelayStreamVerify>{"StreamVerify"},
    NamedRelay<RelayGenerate>{"Generate"},   NamedRelay<RelayGenerateCases>{"GenerateCases"},
    NamedRelay<RelayTestRules>{"TestRules"},
};

}  // namespace puzzled::daemon
