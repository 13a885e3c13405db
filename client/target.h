#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/units.h"

namespace puzzled::client {

// Which daemon to talk to.
struct Target {
  // Any of these turns TLS on. The files are PEM.
  struct Tls {
    bool wanted() const { return on || !(ca + cert + name).empty(); }

    bool on = false;
    std::string ca = {};              // Empty for the system's.
    std::string cert = {}, key = {};  // The client's own.
    std::string name = {};  // In the daemon's certificate, if that is not the first address's host.
  };

  bool has_private_options() const {
    return !plugin_folders.empty() || !plugin_file.empty() || sandbox || declines_sandbox ||
           max_table_memory > 0;
  }

  std::string server;  // Addresses with commas between them; or empty, for a private daemon.
  // These six are for a private one.
  std::vector<std::string> plugin_folders = {};
  std::string plugin_file = {};  // In place of the folders.
  bool skips_example = false;    // It serves a plugin without trying its example first.
  bool sandbox = false;
  bool declines_sandbox = false;  // Even for a gateway that other machines can reach.
  uint64_t max_table_memory = 0;  // 0 for its default.
  // For a gateway. A private daemon then has a shared one's limits, and any other is pinged often.
  bool serves_others = false;
  // The user's time limit, if there is one: a frozen daemon is not waited for much longer.
  Duration timeout = {};
  Tls tls = {};
  bool allow_plaintext = false;  // Beyond this machine.
};

}  // namespace puzzled::client
