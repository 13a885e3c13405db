#include "daemon/tables/table_server.h"

#include <poll.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>

#include <array>
#include <string>
#include <utility>

namespace puzzled::daemon {
namespace {

bool Watch(int poller, int descriptor) {
  epoll_event event = {.events = EPOLLIN, .data = {.fd = descriptor}};
  return epoll_ctl(poller, EPOLL_CTL_ADD, descriptor, &event) == 0;
}

}  // namespace

TableServer::TableServer(TableStore& store)
    : store_(store), poller_(epoll_create1(EPOLL_CLOEXEC)), stop_(eventfd(0, EFD_CLOEXEC)) {
  Watch(poller_.get(), stop_.get());
  thread_ = std::thread([this] { Serve(); });
}

TableServer::~TableServer() {
  eventfd_write(stop_.get(), 1);
  thread_.join();
}

absl::StatusOr<TableServer::Connection> TableServer::Connect(const std::string& solver,
                                                             const std::string& build) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return SystemError("cannot make a socket pair");
  }
  const int socket = ends[0];
  FileDescriptor workers_end(ends[1]);
  std::unique_ptr<Client> client(new Client{FileDescriptor(socket), {solver, build}});
  TableUser* const user = &client->user;

  const MutexLock lock(mutex_);
  if (!Watch(poller_.get(), socket)) return SystemError("cannot watch a socket");
  clients_.emplace(socket, std::move(client));
  return Connection{std::move(workers_end),
                    {user, [this, socket](TableUser* /*user*/) { Disconnect(socket); }}};
}

void TableServer::Disconnect(int socket) {
  const MutexLock lock(mutex_);
  epoll_ctl(poller_.get(), EPOLL_CTL_DEL, socket, nullptr);
  store_.Forget(clients_.at(socket)->user);
  clients_.erase(socket);
}

void TableServer::Serve() {
  while (true) {
    epoll_event event{};
    if (epoll_wait(poller_.get(), &event, 1, -1) != 1) continue;
    if (event.data.fd == stop_.get()) return;
    Answer(event.data.fd);
  }
}

void TableServer::Answer(int socket) {
  const MutexLock lock(mutex_);
  // Since the event, the socket may have been closed, and its number given to another.
  const auto client = clients_.find(socket);
  pollfd ready = {socket, POLLIN, 0};
  if (client == clients_.end() || poll(&ready, 1, 0) != 1) return;

  TableRequest request;
  std::string key;
  if (ReceiveTableRequest(socket, request, key)) {
    const TableStore::Answer answer = store_.Handle(client->second->user, request, key);
    const int memory = answer.memory != nullptr ? answer.memory->descriptor() : -1;
    if (SendTableReply(socket, answer.reply, memory)) return;
  }
  epoll_ctl(poller_.get(), EPOLL_CTL_DEL, socket, nullptr);
  shutdown(socket, SHUT_RDWR);
}

}  // namespace puzzled::daemon
