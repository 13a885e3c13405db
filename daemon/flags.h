#pragma once

#include <optional>
#include <string>
#include <variant>

#include "common/address.h"
#include "common/pem.h"
#include "daemon/catalog/catalog.h"
#include "daemon/pool/worker_pool.h"
#include "daemon/relay/route.h"

namespace puzzled::daemon {

struct Flags {
  Address listen;
  std::optional<Address> metrics;
  TlsFiles tls;  // With no certificate, plain text.
  // Serves one client, its parent, on inherited descriptors; see common/private_daemon.h.
  bool is_private = false;
  Catalog::Options catalog;
  WorkerPool::Options pool;
  Ceilings ceilings;
  Duration grace = std::chrono::seconds(10);
};

// The daemon's exit statuses, which are the client's too.
inline constexpr int kBadUsage = 2, kFailed = 4;

// The flags; or the exit status, after help or a complaint has been printed.
std::variant<Flags, int> ParseFlags(int argc, char** argv);

}  // namespace puzzled::daemon
