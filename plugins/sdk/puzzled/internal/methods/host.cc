#include "puzzled/internal/methods/host.h"

#include <cstddef>
#include <tuple>

#include "common/units.h"

namespace puzzled::internal {

Host::Host(const puzzled_call& call) : call_(call) {
  std::ignore = context_.ParseFromArray(call.context, static_cast<int>(call.context_size));
}

uint32_t Host::threads() const {
  const bool can_ask = call_.size >= offsetof(puzzled_call, threads) + sizeof call_.threads;
  return std::max(can_ask ? call_.threads(&call_) : context_.limits().threads(), 1U);
}

Budget::Limits Host::limits() const {
  const v1::Limits& granted = context_.limits();
  Budget::Limits limits;
  if (const Duration time = FromProto(granted.timeout()); time > Duration()) limits.time = time;
  if (granted.max_memory_bytes() > 0) limits.memory = granted.max_memory_bytes();
  limits.threads = threads();
  const bool has_tables = call_.size >= offsetof(puzzled_call, tables) + sizeof(void*);
  limits.table_home = {has_tables ? call_.tables : nullptr, context_.ends_with_call()};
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
  // If it fails the call is over, and Cancelled() says so.
  call_.write(&call_, serialized_.data(), serialized_.size(), last ? 1 : 0);
}

}  // namespace puzzled::internal
