// The gRPC services: thin handlers over the catalog and the relays.

#pragma once

#include <memory>

#include "daemon/catalog/catalog.h"
#include "daemon/pool/worker_pool.h"
#include "daemon/relay/route.h"

namespace grpc {
class Service;
}

namespace puzzled::daemon {

// The arguments must outlive the service.
std::unique_ptr<grpc::Service> MakeSolverService(const Catalog& catalog, WorkerPool& pool,
                                                 const Ceilings& ceilings);
std::unique_ptr<grpc::Service> MakePluginService(Catalog& catalog);

}  // namespace puzzled::daemon
