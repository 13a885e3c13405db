#pragma once

#include <memory>
#include <set>
#include <string>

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

// To the one replica that gRPC names as a call's `peer`; to them all if the call has reached none.
absl::StatusOr<std::shared_ptr<grpc::Channel>> ChannelToPeer(Target target,
                                                             const std::string& peer);

// The daemons that a target's addresses stand for now. A name counts in one family of addresses.
// There are none for a private daemon, or if an address is malformed.
std::set<std::string> ResolveReplicas(const Target& target);

// Whether any of a target's addresses is a name, and so may come to stand for other daemons.
bool HasHostName(const Target& target);

}  // namespace puzzled::client
