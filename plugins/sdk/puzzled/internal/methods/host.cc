#include "puzzled/internal/methods/host.h"

#include <algorithm>
#include <cstddef>
#include <tuple>

#include "common/units.h"

namespace puzzled::internal {

ResponseTooLarge::ResponseTooLarge(size_t bytes)
    : std::runtime_error(
          absl::StrCat("one part of the answer would take ", FormatSize(bytes),
                       ", and a message holds ", FormatSize(PUZZLED_MAX_MESSAGE_SIZE),
                       "; a value that is held, as by --file, is left out of levels and cases")) {}

Host::Host(const puzzled_call& call) : call_(call) {
  std::ignore = context_.ParseFromArray(call.context, static_cast<int>(call.context_size));
}

uint32_t Host::threads() const { return std::max(call_.threads(&call_), 1U); }

Budget::Limits Host::limits() const {
  const v1::Limits& granted = context_.limits();
  Budget::Limits limits;
  if (const Duration time = FromProto(granted.timeout()); time > Duration()) limits.time = time;
  if (granted.max_memory_bytes() > 0) limits.memory = granted.max_memory_bytes();
  limits.threads = threads();
  limits.table_home.host = call_.tables;
  limits.table_home.time_to_save = FromProto(context_.time_to_save());
  return limits;
}

bool Host::Read(google::protobuf::MessageLite& request) {
  const void* data = nullptr;
  size_t size = 0;
  return call_.read(&call_, &data, &size) != 0 &&
         request.ParseFromArray(data, static_cast<int>(size));
}

void Host::Write(const google::protobuf::MessageLite& response, bool last) {
  std::ignore = response.SerializeToString(&serialized_);
  if (serialized_.size() > PUZZLED_MAX_MESSAGE_SIZE) throw ResponseTooLarge(serialized_.size());
  // If it fails the call is over, and Cancelled() says so.
  call_.write(&call_, serialized_.data(), serialized_.size(), last ? 1 : 0);
}

}  // namespace puzzled::internal
