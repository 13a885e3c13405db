#include "common/listen.h"

#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <cerrno>
#include <set>
#include <string>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace puzzled {
namespace {

constexpr int kSocketType = SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC;

absl::Status InUse(const Address& address, absl::string_view where = "") {
  return absl::UnavailableError(absl::StrCat(address.Text(), ": it is in use", where));
}

absl::StatusOr<ListeningSockets> ListenOnPath(const Address& address) {
  const std::string& path = address.path;
  if (struct stat status{}; stat(path.c_str(), &status) == 0 && !S_ISSOCK(status.st_mode)) {
    return absl::InvalidArgumentError(address.Text() + ": the file exists and is not a socket");
  }
  // A socket's file does not say whether anyone still listens there, so a lock beside it does.
  FileDescriptor lock(open((path + ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (!lock.valid()) return SystemError(address.Text());
  if (flock(lock.get(), LOCK_EX | LOCK_NB) != 0) return InUse(address);
  unlink(path.c_str());

  sockaddr_un name = {.sun_family = AF_UNIX, .sun_path = {}};
  path.copy(name.sun_path, sizeof name.sun_path - 1);
  FileDescriptor listener(socket(AF_UNIX, kSocketType, 0));
  // Nobody can connect before it listens.
  if (bind(listener.get(), reinterpret_cast<const sockaddr*>(&name), sizeof name) != 0 ||
      chmod(path.c_str(), 0700) != 0 || listen(listener.get(), SOMAXCONN) != 0) {
    return SystemError(address.Text());
  }
  ListeningSockets listening = {address, {}, std::move(lock)};
  listening.sockets.push_back(std::move(listener));
  return listening;
}

// `number` is as Address::Resolve gives it. Not valid, with errno set, on failure.
FileDescriptor ListenOnNumber(const std::string& number, uint32_t port) {
  const std::string bare = WithoutBrackets(number);
  addrinfo hints{};
  hints.ai_flags = AI_NUMERICHOST;
  addrinfo* found = nullptr;
  errno = EADDRNOTAVAIL;
  if (getaddrinfo(bare.c_str(), std::to_string(port).c_str(), &hints, &found) != 0) return {};
  const absl::Cleanup free_found = [found] { freeaddrinfo(found); };

  FileDescriptor listener(socket(found->ai_family, kSocketType, 0));
  if (!listener.valid()) return {};
  constexpr int kOn = 1;
  constexpr int kOff = 0;
  setsockopt(listener.get(), SOL_SOCKET, SO_REUSEADDR, &kOn, sizeof kOn);
  setsockopt(listener.get(), IPPROTO_IPV6, IPV6_V6ONLY, &kOff, sizeof kOff);
  if (bind(listener.get(), found->ai_addr, found->ai_addrlen) != 0) return {};
  if (listen(listener.get(), SOMAXCONN) != 0) return {};
  return listener;
}

uint32_t PortOf(int socket) {
  sockaddr_in6 name{};  // Its port is where that of sockaddr_in is.
  socklen_t size = sizeof name;
  getsockname(socket, reinterpret_cast<sockaddr*>(&name), &size);
  return ntohs(name.sin6_port);
}

std::set<std::string> NumbersOf(const Address& address) {
  // Clients take it for both, whatever /etc/hosts says.
  if (absl::EqualsIgnoreCase(address.host, "localhost")) return {"127.0.0.1", "[::1]"};
  const std::vector<std::string> resolved = address.Resolve();
  std::set<std::string> numbers(resolved.begin(), resolved.end());
  if (!numbers.contains("0.0.0.0") && !numbers.contains("[::]")) return numbers;
  const bool has_ipv6 = FileDescriptor(socket(AF_INET6, kSocketType, 0)).valid();
  return {has_ipv6 ? "[::]" : "0.0.0.0"};
}

absl::StatusOr<ListeningSockets> ListenOnPort(const Address& address) {
  ListeningSockets listening = {address, {}, {}};
  for (const std::string& number : NumbersOf(address)) {
    FileDescriptor listener = ListenOnNumber(number, listening.address.port);
    if (listener.valid()) {
      listening.address.port = PortOf(listener.get());
      listening.sockets.push_back(std::move(listener));
    } else if (errno == EADDRINUSE) {
      return InUse(address, number == address.host ? "" : " at " + number);
    } else if (errno != EADDRNOTAVAIL && errno != EAFNOSUPPORT) {
      return SystemError(address.Text());
    }
  }
  if (!listening.sockets.empty()) return listening;
  return absl::UnavailableError(address.Text() + ": it is no address of this machine");
}

}  // namespace

absl::StatusOr<ListeningSockets> Listen(const Address& address) {
  return address.is_socket() ? ListenOnPath(address) : ListenOnPort(address);
}

}  // namespace puzzled
