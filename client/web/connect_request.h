// The request of a Connect call, from its HTTP body to protobuf's binary messages.

#pragma once

#include <google/protobuf/descriptor.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/http/exchange.h"
#include "common/units.h"

namespace puzzled::client {

// An envelope begins with a byte of flags and four of length.
inline constexpr size_t kEnvelopeHeader = 5;

// It refers to the exchange, which must outlive it.
class ConnectRequest {
 public:
  // Does what is quick, and counts compressed messages at their full size. Only within
  // Handler::Answer.
  static absl::StatusOr<ConnectRequest> Read(http::Exchange& exchange, bool has_envelopes);

  std::optional<Duration> timeout() const { return timeout_; }
  uint64_t inflated_size() const { return inflated_size_; }

  // This takes time in proportion to inflated_size().
  absl::StatusOr<std::vector<std::string>> ToBinary(
      const google::protobuf::MethodDescriptor& method, bool is_json) const;

 private:
  struct Message {
    absl::string_view bytes;
    bool is_compressed;
  };

  absl::Status OpenEnvelopes(absl::string_view body, bool may_be_compressed);

  std::vector<Message> messages_;
  std::optional<Duration> timeout_;
  uint64_t inflated_size_ = 0;
  uint64_t max_size_ = 0;
};

}  // namespace puzzled::client
