#pragma once

#include <sys/types.h>

#include <functional>
#include <map>
#include <vector>

#include "common/file_descriptor.h"
#include "common/mutex.h"
#include "common/units.h"

namespace puzzled::daemon {

// Accepts connections up to a limit, and closes the excess at once. gRPC's own listener has no
// limit, and stops for good the first time that it runs out of descriptors. It is never destroyed,
// since its thread never ends. Thread-safe.
class Listener {
 public:
  // Takes over a connection, which is non-blocking, and closes it in its own time.
  using OnConnection = std::function<void(int listening_socket, int connection)>;

  Listener(std::vector<FileDescriptor> sockets, int max_connections, OnConnection on_connection);

  // Those that are open now.
  int CountConnections();

  // Refuses further connections.
  void Stop();

 private:
  void AcceptForever();
  void Accept(int socket);
  void RefuseWithSpare(int socket);
  bool Admit(int connection);
  void ForgetClosed() PUZZLED_REQUIRES(mutex_);

  const std::vector<FileDescriptor> sockets_;
  const int max_connections_;
  const OnConnection on_connection_;
  FileDescriptor spare_;  // Even to refuse a connection takes a descriptor.

  // Nobody says when a connection is closed, but its descriptor then no longer has its inode.
  Mutex mutex_;
  std::map<int, ino_t> connections_ PUZZLED_GUARDED_BY(mutex_);
  Clock::time_point last_count_ PUZZLED_GUARDED_BY(mutex_);
  Clock::time_point last_complaint_ PUZZLED_GUARDED_BY(mutex_);
};

}  // namespace puzzled::daemon
