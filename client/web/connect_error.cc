#include "client/web/connect_error.h"

#include <array>
#include <nlohmann/json.hpp>

#include "absl/strings/escaping.h"
#include "common/proto_json.h"
#include "google/rpc/error_details.pb.h"
#include "google/rpc/status.pb.h"

namespace puzzled::client {
namespace {

struct ConnectCode {
  const char* name;
  int http_status;
};

const ConnectCode& CodeOf(const absl::Status& status) {
  // By gRPC's numbers.
  static constexpr std::array<ConnectCode, 17> kCodes = {{{"unknown", 500},
                                                          {"canceled", 499},
                                                          {"unknown", 500},
                                                          {"invalid_argument", 400},
                                                          {"deadline_exceeded", 504},
                                                          {"not_found", 404},
                                                          {"already_exists", 409},
                                                          {"permission_denied", 403},
                                                          {"resource_exhausted", 429},
                                                          {"failed_precondition", 400},
                                                          {"aborted", 409},
                                                          {"out_of_range", 400},
                                                          {"unimplemented", 501},
                                                          {"internal", 500},
                                                          {"unavailable", 503},
                                                          {"data_loss", 500},
                                                          {"unauthenticated", 401}}};
  return kCodes.at(static_cast<size_t>(status.code()));
}

nlohmann::ordered_json DetailAsJson(const google::protobuf::Any& detail) {
  google::protobuf::LinkMessageReflection<google::rpc::ErrorInfo>();  // For its JSON.
  const std::string type = detail.type_url().substr(detail.type_url().rfind('/') + 1);
  std::string value = absl::Base64Escape(detail.value());
  std::erase(value, '=');
  nlohmann::ordered_json written = {{"type", type}, {"value", value}};
  if (const absl::StatusOr<std::string> json = JsonFromBinary(type, detail.value()); json.ok()) {
    written["debug"] = nlohmann::ordered_json::parse(*json, nullptr, /*allow_exceptions=*/false);
  }
  return written;
}

}  // namespace

std::string ErrorAsJson(const CallEnd& error) {
  nlohmann::ordered_json written = {{"code", CodeOf(error.status).name},
                                    {"message", std::string(error.status.message())}};
  google::rpc::Status rich;
  if (!rich.ParseFromString(error.details)) rich.Clear();
  for (const google::protobuf::Any& detail : rich.details()) {
    written["details"].push_back(DetailAsJson(detail));
  }
  return written.dump(-1, ' ', /*ensure_ascii=*/false,
                      nlohmann::ordered_json::error_handler_t::replace);
}

void RespondWithError(const CallEnd& error, http::Exchange& exchange,
                      std::optional<int> http_status) {
  exchange.Respond(http_status.value_or(CodeOf(error.status).http_status), "application/json",
                   ErrorAsJson(error) + "\n");
}

}  // namespace puzzled::client
