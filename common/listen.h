#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "common/address.h"
#include "common/file_descriptor.h"

namespace puzzled {

struct ListeningSockets {
  Address address;                      // With the port that was picked.
  std::vector<FileDescriptor> sockets;  // Non-blocking.
  FileDescriptor lock;                  // That says a unix socket is in use.
};

// Listens on every address of the host that this machine has, or on none: a client could reach a
// stranger at one that was left out. A wildcard stands for both IPv4 and IPv6. A unix socket is its
// owner's alone, and replaces a stale one. An error is "ADDRESS: why not".
absl::StatusOr<ListeningSockets> Listen(const Address& address);

}  // namespace puzzled
