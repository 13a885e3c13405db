#include "client/web/gateway.h"

#include <google/protobuf/descriptor.h>

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/web/connect_call.h"
#include "client/web/connect_error.h"
#include "common/text.h"

namespace puzzled::client {
namespace {

// Null if the path is not that of one of SolverService's methods.
const google::protobuf::MethodDescriptor* MethodAt(absl::string_view path) {
  static const google::protobuf::ServiceDescriptor* const kService =
      v1::Solver::descriptor()->file()->FindServiceByName("SolverService");
  if (!absl::ConsumePrefix(&path, absl::StrCat("/", kService->full_name(), "/"))) return nullptr;
  return kService->FindMethodByName(std::string(path));
}

}  // namespace

Gateway::Gateway(SitePolicy policy, PageFiles files, Target target, Connection connection,
                 GatewayReport& report)
    : policy_(std::move(policy)),
      files_(std::move(files)),
      backend_(std::move(target), std::move(connection)),
      report_(report) {}

void Gateway::OnEnd(const Outcome& outcome) {
  const google::protobuf::MethodDescriptor* const method = MethodAt(outcome.exchange.path());
  report_.AddRequest(method != nullptr ? method->name() : "", outcome);
}

void Gateway::Answer(const std::shared_ptr<http::Exchange>& shared) {
  http::Exchange& exchange = *shared;
  exchange.SetHeader("X-Content-Type-Options", "nosniff");
  exchange.SetHeader("Vary", "Origin");
  const absl::string_view origin = exchange.Header("Origin");
  if (const absl::Status allowed = policy_.Check(exchange.Header("Host"), origin); !allowed.ok()) {
    RespondWithError({allowed}, exchange);
    return;
  }
  const absl::string_view verb = exchange.method();
  if ((verb == "GET" || verb == "HEAD") && files_.Answer(exchange)) return;

  if (!origin.empty()) exchange.SetHeader("Access-Control-Allow-Origin", origin);
  const google::protobuf::MethodDescriptor* const method = MethodAt(exchange.path());
  if (method == nullptr) {
    const std::string message = "nothing is served at " + Quoted(exchange.path());
    RespondWithError({absl::UnimplementedError(message)}, exchange, 404);
  } else if (verb == "POST") {
    AnswerConnectCall(*method, backend_, side_, shared);
  } else if (verb == "OPTIONS") {
    exchange.SetHeader("Access-Control-Allow-Methods", "POST");
    exchange.SetHeader(
        "Access-Control-Allow-Headers",
        "Content-Encoding, Content-Type, Connect-Accept-Encoding, Connect-Content-Encoding, "
        "Connect-Protocol-Version, Connect-Timeout-Ms, X-User-Agent");
    exchange.SetHeader("Access-Control-Max-Age", "7200");
    exchange.Respond(204, "", "");
  } else {
    exchange.SetHeader("Allow", "POST, OPTIONS");
    RespondWithError({absl::UnimplementedError("a method is called with POST")}, exchange, 405);
  }
}

}  // namespace puzzled::client
