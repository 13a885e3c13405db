#pragma once

#include <optional>
#include <string>
#include <variant>

#include "common/address.h"
#include "daemon/catalog/catalog.h"
#include "daemon/pool/worker_pool.h"
#include "daemon/relay/route.h"
#include "daemon/rpc/server.h"

namespace puzzled::daemon {

// Where the kernel cannot give it, a daemon that only wants it still serves this machine.
enum class Sandbox { kOff, kWanted, kRequired };

struct Flags {
  Sandbox sandbox = Sandbox::kWanted;
  Server::Options server;
  std::optional<Address> metrics;
  Catalog::Options catalog;
  WorkerPool::Options pool;
  Ceilings ceilings;
  Duration grace = std::chrono::seconds(10);
};

// The daemon's exit statuses, which are the client's too.
inline constexpr int kBadUsage = 2;
inline constexpr int kFailed = 4;

// The flags; or the exit status, after help or a complaint has been printed.
std::variant<Flags, int> ParseFlags(int argc, char** argv);

}  // namespace puzzled::daemon
