#include "client/web/connect_request.h"

#include <arpa/inet.h>

#include <cstring>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "common/gzip.h"
#include "common/proto_json.h"
#include "common/status_macros.h"
#include "common/text.h"

namespace puzzled::client {
namespace {

constexpr char kCompressedFlag = 1;

absl::StatusOr<std::optional<Duration>> TimeoutOf(const http::Exchange& exchange) {
  constexpr size_t kMaxDigits = 10;
  const absl::string_view timeout = exchange.Header("Connect-Timeout-Ms");
  if (timeout.empty()) return std::nullopt;
  uint64_t milliseconds = 0;
  if (timeout.size() > kMaxDigits || !absl::SimpleAtoi(timeout, &milliseconds)) {
    return absl::InvalidArgumentError("Connect-Timeout-Ms must have 1 to 10 digits");
  }
  return std::chrono::milliseconds(milliseconds);
}

absl::StatusOr<bool> SaysGzip(http::Exchange& exchange, const char* header) {
  const absl::string_view encoding = exchange.Header(header);
  if (encoding.empty() || absl::EqualsIgnoreCase(encoding, "identity")) return false;
  if (absl::EqualsIgnoreCase(encoding, "gzip")) return true;
  exchange.SetHeader("Accept-Encoding", "gzip");
  return absl::UnimplementedError(
      absl::StrCat("the encodings are gzip and identity, not ", Quoted(encoding)));
}

// A stream that is cut short states any size, so one that is too large proves nothing.
uint64_t RoomFor(absl::string_view gzip, uint64_t max_size) {
  return std::min<uint64_t>(StatedInflatedSize(gzip), max_size);
}

absl::StatusOr<std::string> Unzip(absl::string_view gzip, uint64_t max_size) {
  if (gzip.empty()) return "";
  const uint64_t room = RoomFor(gzip, max_size);
  absl::StatusOr<std::string> inflated = Inflate(gzip, room);
  if (inflated.ok()) return inflated;
  if (absl::IsResourceExhausted(inflated.status()) && room == max_size) {
    return http::TooLarge(max_size);
  }
  return absl::InvalidArgumentError("the request is not one whole stream of gzip");
}

}  // namespace

absl::StatusOr<ConnectRequest> ConnectRequest::Read(http::Exchange& exchange, bool has_envelopes) {
  ASSIGN_OR_RETURN(const absl::string_view body, exchange.body());
  const absl::string_view version = exchange.Header("Connect-Protocol-Version");
  if (!version.empty() && version != "1") {
    return absl::InvalidArgumentError("Connect-Protocol-Version must be 1");
  }
  ConnectRequest request;
  request.max_size_ = exchange.max_body();
  ASSIGN_OR_RETURN(request.timeout_, TimeoutOf(exchange));
  ASSIGN_OR_RETURN(const bool zips_body, SaysGzip(exchange, "Content-Encoding"));
  ASSIGN_OR_RETURN(const bool zips_messages, SaysGzip(exchange, "Connect-Content-Encoding"));
  if (!has_envelopes) {
    request.messages_ = {{body, zips_body}};
  } else if (zips_body) {
    return absl::UnimplementedError("a stream's encoding goes in Connect-Content-Encoding");
  } else {
    RETURN_IF_ERROR(request.OpenEnvelopes(body, zips_messages));
  }
  for (const auto& [bytes, is_compressed] : request.messages_) {
    if (is_compressed && !bytes.empty() && !absl::StartsWith(bytes, "\x1F\x8B")) {
      return absl::InvalidArgumentError("the request is not gzip, though its header says so");
    }
    request.inflated_size_ += is_compressed ? RoomFor(bytes, request.max_size_) : bytes.size();
  }
  if (zips_body || zips_messages) RETURN_IF_ERROR(exchange.Enlarge(request.inflated_size_));
  request.inflated_size_ = std::max<uint64_t>(request.inflated_size_, body.size());
  return request;
}

absl::Status ConnectRequest::OpenEnvelopes(absl::string_view body, bool may_be_compressed) {
  constexpr size_t kMaxMessages = 4096;
  while (!body.empty()) {
    uint32_t length = 0;
    if (body.size() >= kEnvelopeHeader) std::memcpy(&length, &body[1], sizeof length);
    const size_t size = kEnvelopeHeader + ntohl(length);
    if (size > body.size()) return absl::InvalidArgumentError("the last envelope is cut short");
    const bool is_compressed = may_be_compressed && body[0] == kCompressedFlag;
    if (body[0] != 0 && !is_compressed) {
      return absl::InternalError("an envelope has a flag that the request's headers do not allow");
    }
    if (messages_.size() == kMaxMessages) {
      return absl::ResourceExhaustedError(absl::StrCat("over ", kMaxMessages, " messages"));
    }
    messages_.push_back({body.substr(kEnvelopeHeader, size - kEnvelopeHeader), is_compressed});
    body.remove_prefix(size);
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> ConnectRequest::ToBinary(
    const google::protobuf::MethodDescriptor& method, bool is_json) const {
  if (messages_.size() != 1 && !method.client_streaming()) {
    return absl::UnimplementedError(
        absl::StrCat("this method takes one message, not ", messages_.size()));
  }
  std::vector<std::string> binaries;
  for (const Message& message : messages_) {
    std::string inflated;
    if (message.is_compressed) {
      ASSIGN_OR_RETURN(inflated, Unzip(message.bytes, max_size_));
    }
    const absl::string_view plain = message.is_compressed ? inflated : message.bytes;
    if (is_json) {
      ASSIGN_OR_RETURN(binaries.emplace_back(),
                       BinaryFromJson(method.input_type()->full_name(), plain));
    } else {
      binaries.emplace_back(plain);
    }
  }
  return binaries;
}

}  // namespace puzzled::client
