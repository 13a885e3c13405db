#include "client/web/connect_call.h"

#include <arpa/inet.h>
#include <google/protobuf/unknown_field_set.h>

#include <array>
#include <cstring>
#include <stop_token>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/web/connect_error.h"
#include "client/web/connect_request.h"
#include "common/proto_json.h"

namespace puzzled::client {
namespace {

enum class Framing { kBare, kEnvelopes, kLines };

struct Format {
  bool streams;
  const char* request_type;
  const char* response_type;
  bool is_json;
  Framing framing;
};

// A page on another site can send none of these types without first asking for leave.
constexpr std::array<Format, 5> kFormats = {{
    {false, "application/json", "application/json", true, Framing::kBare},
    {false, "application/proto", "application/proto", false, Framing::kBare},
    {true, "application/json", "application/x-ndjson", true, Framing::kLines},
    {true, "application/connect+json", "application/connect+json", true, Framing::kEnvelopes},
    {true, "application/connect+proto", "application/connect+proto", false, Framing::kEnvelopes},
}};

constexpr char kEndOfStream = 2;

std::string Envelope(char flags, absl::string_view message) {
  std::string envelope(kEnvelopeHeader, flags);
  const uint32_t length = htonl(message.size());
  std::memcpy(&envelope[1], &length, sizeof length);
  return absl::StrCat(envelope, message);
}

// Whether it has nothing but how far a search has got, and what that has found so far.
bool IsProgress(const google::protobuf::Descriptor* type, const std::string& response) {
  constexpr size_t kMaxBytesToRead = 64 << 10;
  google::protobuf::UnknownFieldSet fields;
  if (response.size() > kMaxBytesToRead || !fields.ParseFromString(response)) return false;
  for (int index = 0; index < fields.field_count(); ++index) {
    const auto* const field = type->FindFieldByNumber(fields.field(index).number());
    const std::string name(field == nullptr ? "" : field->name());
    if (name != "progress" && name != "best" && name != "so_far") return false;
  }
  return true;
}

// One thread at a time has it.
class ConnectCall : public std::enable_shared_from_this<ConnectCall> {
 public:
  ConnectCall(const google::protobuf::MethodDescriptor& method, const Format& format,
              Backend& backend, SideThread& side, std::shared_ptr<http::Exchange> exchange)
      : method_(method),
        format_(format),
        backend_(backend),
        side_(side),
        exchange_(std::move(exchange)) {}

  void Begin() {
    const absl::StatusOr<ConnectRequest> request =
        ConnectRequest::Read(*exchange_, format_.framing == Framing::kEnvelopes);
    if (!request.ok()) {
      End({request.status()});
      return;
    }
    exchange_->OnHangUp([hang_up = hang_up_]() mutable { hang_up.request_stop(); });
    side_.Run(request->inflated_size(),
              [self = shared_from_this(), request = *request] { self->CallDaemon(request); });
  }

 private:
  void CallDaemon(const ConnectRequest& request) {
    if (hang_up_.stop_requested()) return;
    absl::StatusOr<std::vector<std::string>> binaries = request.ToBinary(method_, format_.is_json);
    if (!binaries.ok()) {
      End({binaries.status()});
      return;
    }
    const auto self = shared_from_this();
    std::function<void()> cancel =
        backend_.Start({std::string(exchange_->path()), format_.streams, *std::move(binaries),
                        request.timeout(), std::bind_front(IsProgress, method_.output_type()),
                        std::bind_front(&ConnectCall::OnResponse, self),
                        std::bind_front(&ConnectCall::End, self)});
    cancel_at_hang_up_.emplace(hang_up_.get_token(), std::move(cancel));
  }

  void OnResponse(std::string response, std::function<void()> go_on) {
    const size_t bytes = response.size();
    side_.Run(bytes, std::bind_front(&ConnectCall::Send, shared_from_this(), std::move(response),
                                     std::move(go_on)));
  }

  void Send(const std::string& response, const std::function<void()>& go_on) {
    const absl::StatusOr<std::string> message =
        format_.is_json ? JsonFromBinary(method_.output_type()->full_name(), response) : response;
    if (!message.ok()) {
      End({message.status()});
    } else if (format_.framing == Framing::kBare) {
      exchange_->Respond(200, format_.response_type, *message);
    } else if (format_.framing == Framing::kLines) {
      exchange_->SendPart(format_.response_type, *message + "\n", go_on);
    } else {
      exchange_->SendPart(format_.response_type, Envelope(0, *message), go_on);
    }
  }

  void End(const CallEnd& end) {
    const bool ok = end.status.ok();
    if (format_.framing == Framing::kEnvelopes) {
      const std::string last = ok ? "{}" : absl::StrCat(R"({"error":)", ErrorAsJson(end), "}");
      exchange_->SendLastPart(format_.response_type, Envelope(kEndOfStream, last));
    } else if (!ok && !exchange_->has_begun()) {
      RespondWithError(end, *exchange_);
    } else if (format_.framing == Framing::kLines) {
      exchange_->SendLastPart(format_.response_type, ok ? "" : ErrorAsJson(end) + "\n");
    }
  }

  const google::protobuf::MethodDescriptor& method_;
  const Format& format_;
  Backend& backend_;
  SideThread& side_;
  const std::shared_ptr<http::Exchange> exchange_;
  std::stop_source hang_up_;
  std::optional<std::stop_callback<std::function<void()>>> cancel_at_hang_up_;
};

}  // namespace

void AnswerConnectCall(const google::protobuf::MethodDescriptor& method, Backend& backend,
                       SideThread& side, const std::shared_ptr<http::Exchange>& exchange) {
  const absl::string_view header = exchange->Header("Content-Type");
  const absl::string_view type = absl::StripAsciiWhitespace(header.substr(0, header.find(';')));
  std::vector<std::string> taken;
  for (const Format& format : kFormats) {
    if (format.streams != (method.client_streaming() || method.server_streaming())) continue;
    if (absl::EqualsIgnoreCase(type, format.request_type)) {
      std::make_shared<ConnectCall>(method, format, backend, side, exchange)->Begin();
      return;
    }
    taken.emplace_back(format.request_type);
  }
  const std::string list = absl::StrJoin(taken, ", ");
  exchange->SetHeader("Accept-Post", list);
  RespondWithError({absl::InvalidArgumentError("Content-Type must be one of " + list)}, *exchange,
                   415);
}

}  // namespace puzzled::client
