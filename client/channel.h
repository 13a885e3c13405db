#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "client/target.h"
#include "common/file_descriptor.h"

namespace grpc {
class Channel;
}

namespace puzzled::client {

// To a private daemon.
std::shared_ptr<grpc::Channel> ChannelOver(FileDescriptor socket);

// Spreads calls over the healthy ones of the target's addresses, by gRPC's own round-robin.
absl::StatusOr<std::shared_ptr<grpc::Channel>> ChannelTo(const Target& target);

}  // namespace puzzled::client
