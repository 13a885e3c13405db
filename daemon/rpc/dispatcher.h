#pragma once

#include <cstdint>
#include <list>
#include <memory>

#include "common/mutex.h"
#include "daemon/catalog/catalog.h"
#include "daemon/pool/worker_pool.h"
#include "daemon/rpc/executor.h"
#include "daemon/rpc/methods.h"
#include "daemon/rpc/slow_clients.h"
#include "daemon/rpc/stream.h"

namespace puzzled::daemon {

// Takes each call from its first request, through the queue and its tries, to its report. A call
// has a thread only while it has a place. Thread-safe.
class Dispatcher {
 public:
  // The arguments must outlive it, and it must outlive every call.
  Dispatcher(Catalog& catalog, WorkerPool& pool, const Ceilings& ceilings, Executor& executor,
             SlowClients& clients)
      : catalog_(catalog),
        pool_(pool),
        ceilings_(ceilings),
        executor_(executor),
        clients_(clients) {}

  // For one of the executor's threads.
  void Begin(const Method& method, std::shared_ptr<Stream> stream);

  // Moves on the calls that are waiting. Call it often, from one thread.
  void Sweep();

 private:
  struct Call;
  using CallPointer = std::shared_ptr<Call>;

  absl::Status Start(const CallPointer& call, Stream::Received first);
  void Queue(const CallPointer& call, bool takes_trial);
  void OnRefusal(const CallPointer& call, const absl::Status& refusal);
  void Run(const CallPointer& call, std::unique_ptr<Place> place);
  void Answer(const CallPointer& call);
  void Finish(const CallPointer& call, absl::Status status);

  Catalog& catalog_;
  WorkerPool& pool_;
  const Ceilings& ceilings_;
  Executor& executor_;
  SlowClients& clients_;
  Mutex mutex_;
  std::list<CallPointer> reloading_ PUZZLED_GUARDED_BY(mutex_);
};

}  // namespace puzzled::daemon
