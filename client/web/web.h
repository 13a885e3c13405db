// puzzle web and puzzle play: the page, and the daemon's solvers over HTTP.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/commands.h"
#include "client/web/pack.h"
#include "common/units.h"

namespace puzzled::client {

struct WebOptions {
  std::string listen;                // Empty for a free port of the loopback address.
  std::vector<std::string> origins;  // Other sites whose pages may call it.

  // PEM files. With `ca`, clients need a certificate too.
  std::string cert;
  std::string key;
  std::string ca;

  std::string metrics;  // An address, or empty.
  std::optional<uint32_t> max_connections;
  Duration max_client_wait = std::chrono::seconds(30);
  Duration grace = std::chrono::seconds(10);
};

// These print the URL, and return only if they cannot start.
CommandResult Web(const Target& target, const WebOptions& options);
CommandResult Play(const Target& target, const WebOptions& options, const InstanceOptions& instance,
                   const PackOptions& pack);

}  // namespace puzzled::client
