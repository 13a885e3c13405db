#include "client/web/socket_watch.h"

#include <poll.h>
#include <sys/socket.h>

#include <utility>
#include <vector>

namespace puzzled::client {

SocketWatch::Entry::Entry(SocketWatch& watch, int socket) : watch_(watch), socket_(socket) {
  ClearDeadline();
}

SocketWatch::Entry::~Entry() {
  const MutexLock lock(watch_.mutex_);
  watch_.sockets_.erase(socket_);
}

void SocketWatch::Entry::SetDeadline(Clock::time_point deadline) {
  const MutexLock lock(watch_.mutex_);
  watch_.sockets_[socket_].deadline = deadline;
}

void SocketWatch::Entry::OnHangUp(std::function<void()> callback) {
  const MutexLock lock(watch_.mutex_);
  watch_.sockets_[socket_].on_hang_up = std::move(callback);
}

size_t SocketWatch::size() const {
  const MutexLock lock(mutex_);
  return sockets_.size();
}

void SocketWatch::Check() {
  const MutexLock lock(mutex_);
  const Clock::time_point now = Clock::now();
  std::vector<pollfd> waiting;
  for (const auto& [socket, watched] : sockets_) {
    if (watched.deadline < now) shutdown(socket, SHUT_RDWR);
    if (watched.on_hang_up) waiting.push_back({.fd = socket, .events = POLLRDHUP, .revents = 0});
  }
  if (waiting.empty() || poll(waiting.data(), waiting.size(), /*timeout=*/0) <= 0) return;
  for (const pollfd& polled : waiting) {
    if (polled.revents != 0) sockets_[polled.fd].on_hang_up();
  }
}

}  // namespace puzzled::client
