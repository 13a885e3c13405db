#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "common/address.h"
#include "common/pem.h"
#include "daemon/catalog/catalog.h"
#include "daemon/pool/worker_pool.h"

namespace puzzled::daemon {

// The gRPC server, with health and reflection. It is never destroyed: the process exits around it.
class Server {
 public:
  struct Options {
    Address listen;
    TlsFiles tls;  // With no certificate, plain text.
    int max_connections = 4096;
    // For the bytes that have arrived and have not been read. Beyond it, gRPC cancels calls.
    uint64_t buffer_memory = uint64_t{512} << 20;
    // Serves one client, its parent, on inherited descriptors; see common/private_daemon.h.
    bool is_private = false;
  };

  // The arguments after `options` must last as long as the process. Unless the daemon is private,
  // the catalog must have loaded. An error is "ADDRESS: why not".
  static absl::StatusOr<Server*> Start(const Options& options, const Ceilings& ceilings,
                                       Catalog& catalog, WorkerPool& pool);

  // As the flag, but with the port that was picked.
  std::string address() const;

  int CountConnections();

  // Turns health off, so that clients go elsewhere.
  void ReportUnhealthy();

  // Stops listening, and gives the last responses a moment to leave.
  void Stop();

 private:
  struct Parts;

  Server();
  ~Server();

  std::unique_ptr<Parts> parts_;
};

}  // namespace puzzled::daemon
