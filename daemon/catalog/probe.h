#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "daemon/relay/loop.h"

namespace puzzled::daemon {

struct ProbeTerms {
  Ceilings ceilings = {};
  bool solves_example = true;
};

// Tries a build out in a worker: it must load, describe itself under its file's name, and answer
// its own example. The worker stays warm for the first real call.
absl::StatusOr<std::shared_ptr<const Build>> Probe(WorkerPool& pool,
                                                   const std::shared_ptr<PluginImage>& image,
                                                   const ProbeTerms& terms,
                                                   const Cancelled& cancelled);

}  // namespace puzzled::daemon
