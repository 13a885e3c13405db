#include "daemon/rpc/listener.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <cerrno>
#include <thread>
#include <utility>

#include "common/log.h"
#include "daemon/report/metrics.h"

namespace puzzled::daemon {
namespace {

constexpr auto kRecountInterval = std::chrono::milliseconds(10);
constexpr auto kComplaintInterval = std::chrono::seconds(10);

ino_t InodeOf(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 && S_ISSOCK(status.st_mode) ? status.st_ino : 0;
}

FileDescriptor OpenSpare() { return FileDescriptor(open("/dev/null", O_RDONLY | O_CLOEXEC)); }

}  // namespace

Listener::Listener(std::vector<FileDescriptor> sockets, int max_connections,
                   OnConnection on_connection)
    : sockets_(std::move(sockets)),
      max_connections_(max_connections),
      on_connection_(std::move(on_connection)),
      spare_(OpenSpare()) {
  std::thread([this] { AcceptForever(); }).detach();
}

int Listener::CountConnections() {
  const MutexLock lock(mutex_);
  ForgetClosed();
  return static_cast<int>(connections_.size());
}

void Listener::Stop() {
  for (const FileDescriptor& socket : sockets_) shutdown(socket.get(), SHUT_RDWR);
}

void Listener::AcceptForever() {
  std::vector<pollfd> watched;
  watched.reserve(sockets_.size());
  for (const FileDescriptor& socket : sockets_) watched.push_back({socket.get(), POLLIN, 0});
  while (true) {
    if (poll(watched.data(), watched.size(), -1) <= 0) continue;
    for (const pollfd& socket : watched) {
      if ((socket.revents & POLLHUP) != 0) return;
      if (socket.revents != 0) Accept(socket.fd);
    }
  }
}

void Listener::Accept(int socket) {
  // Another thread may have taken the spare's place when it was last given up.
  if (!spare_.valid()) spare_ = OpenSpare();
  FileDescriptor connection(accept4(socket, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
  if (!connection.valid()) {
    if (errno == EMFILE && spare_.valid()) {
      RefuseWithSpare(socket);
    } else if (errno != EAGAIN && errno != ECONNABORTED) {
      std::this_thread::sleep_for(kRecountInterval);  // The connection waits in the kernel.
    }
    return;
  }
  if (!Admit(connection.get())) return;
  constexpr int kOn = 1;
  setsockopt(connection.get(), IPPROTO_TCP, TCP_NODELAY, &kOn, sizeof kOn);
  on_connection_(socket, connection.Release());
}

void Listener::RefuseWithSpare(int socket) {
  spare_ = FileDescriptor();
  if (FileDescriptor(accept4(socket, nullptr, nullptr, SOCK_CLOEXEC)).valid()) {
    CountRefusedConnection();
  }
  spare_ = OpenSpare();
}

bool Listener::Admit(int connection) {
  const MutexLock lock(mutex_);
  const auto is_full = [this]() PUZZLED_REQUIRES(mutex_) {
    return std::ssize(connections_) >= max_connections_;
  };
  connections_.erase(connection);
  const Clock::time_point now = Clock::now();
  if (is_full() && now - last_count_ > kRecountInterval) ForgetClosed();
  if (!is_full()) {
    connections_[connection] = InodeOf(connection);
    return true;
  }
  CountRefusedConnection();
  if (now - last_complaint_ > kComplaintInterval) {
    LogSoon("connections_refused", {{"max_connections", max_connections_}});
    last_complaint_ = now;
  }
  return false;
}

void Listener::ForgetClosed() {
  std::erase_if(connections_,
                [](const auto& entry) { return InodeOf(entry.first) != entry.second; });
  last_count_ = Clock::now();
}

}  // namespace puzzled::daemon
