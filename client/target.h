#pragma once

#include <string>
#include <vector>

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

  std::string server;  // Addresses with commas between them; or empty, for a private daemon.
  std::vector<std::string> plugin_folders = {};  // For a private one.
  Tls tls = {};
  bool allow_plaintext = false;  // Beyond this machine.
};

}  // namespace puzzled::client
