#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "daemon/catalog/catalog.h"
#include "daemon/flags.h"
#include "daemon/pool/worker_pool.h"

namespace puzzled::daemon {

// The gRPC server, with health and reflection. It is never destroyed: a client that has stopped
// reading can hold a handler for ever, so the process exits around it.
class Server {
 public:
  // The arguments must last as long as the process.
  static absl::StatusOr<Server*> Start(const Flags& flags, Catalog& catalog, WorkerPool& pool);

  // As the flag, but with the port that was picked.
  const std::string& address() const { return address_; }

  // Turns health off, so that clients go elsewhere.
  void ReportUnhealthy();

  // Stops listening, and gives the last responses a moment to leave.
  void Stop();

 private:
  struct Parts;

  Server();
  ~Server();

  std::unique_ptr<Parts> parts_;
  std::string address_;
};

}  // namespace puzzled::daemon
