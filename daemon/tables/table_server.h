#pragma once

#include <map>
#include <memory>
#include <thread>

#include "absl/status/statusor.h"
#include "common/file_descriptor.h"
#include "common/mutex.h"
#include "daemon/tables/table_store.h"

namespace puzzled::daemon {

// Answers the workers' requests to a TableStore, on one thread of its own. Thread-safe.
class TableServer {
 public:
  struct Connection {
    FileDescriptor workers_end;
    // Its tables stay open for as long as this is held, which must be until the worker is dead.
    std::shared_ptr<TableUser> user;
  };

  explicit TableServer(TableStore& store);

  // Every connection's user must have been released.
  ~TableServer();

  absl::StatusOr<Connection> Connect(const std::string& solver, const std::string& build);

 private:
  struct Client {
    FileDescriptor socket;
    TableUser user;
  };

  void Serve();
  void Answer(int socket);
  void Disconnect(int socket);

  TableStore& store_;
  const FileDescriptor poller_;
  const FileDescriptor stop_;
  Mutex mutex_;
  std::map<int, std::unique_ptr<Client>> clients_ PUZZLED_GUARDED_BY(mutex_);  // By socket.
  std::thread thread_;
};

}  // namespace puzzled::daemon
