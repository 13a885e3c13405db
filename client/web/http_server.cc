#include "client/web/http_server.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <memory>
#include <system_error>
#include <thread>
#include <utility>

#include "client/web/http_connection.h"

namespace puzzled::client {
namespace {

// The entry is destroyed before the socket closes, so the watch never holds a reused descriptor.
struct Accepted {
  Accepted(FileDescriptor accepted, SocketWatch& watch)
      : socket(std::move(accepted)), entry(watch, socket.get()) {}

  FileDescriptor socket;
  SocketWatch::Entry entry;
};

void Accept(int listening, SocketWatch& watch, const HttpOptions& options,
            const std::function<void(Exchange&)>& answer) {
  FileDescriptor socket(accept4(listening, nullptr, nullptr, SOCK_CLOEXEC));
  if (!socket.valid() && (errno == EMFILE || errno == ENFILE)) {
    std::this_thread::sleep_for(SocketWatch::kInterval);
  }
  if (!socket.valid() || watch.size() >= options.max_connections) return;
  const int on = 1;
  setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  auto accepted = std::make_unique<Accepted>(std::move(socket), watch);
  try {
    std::thread([accepted = std::move(accepted), &options, &answer] {
      Wire wire(accepted->socket.get(), options.tls);
      ServeConnection(wire, accepted->entry, options.max_client_wait, answer);
    }).detach();
  } catch (const std::system_error&) {
    return;  // With no thread to be had, it is one connection too many.
  }
}

}  // namespace

void ServeHttp(const std::vector<FileDescriptor>& sockets, const HttpOptions& options,
               const std::function<void(Exchange&)>& answer) {
  SocketWatch watch;
  std::vector<pollfd> listening;
  listening.reserve(sockets.size());
  for (const FileDescriptor& socket : sockets) listening.push_back({socket.get(), POLLIN, 0});
  while (true) {
    poll(listening.data(), listening.size(), SocketWatch::kInterval.count());
    for (const pollfd& polled : listening) {
      if (polled.revents != 0) Accept(polled.fd, watch, options, answer);
    }
    watch.Check();
  }
}

}  // namespace puzzled::client
