#include "common/address.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <sys/un.h>

#include <algorithm>
#include <array>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/text.h"

namespace puzzled {

absl::StatusOr<Address> Address::Parse(absl::string_view flag, absl::string_view text) {
  Address address;
  if (absl::string_view path = text;
      absl::ConsumePrefix(&path, "unix://") || absl::ConsumePrefix(&path, "unix:")) {
    address.path = std::string(path);
    if (path.size() >= sizeof(sockaddr_un::sun_path)) {
      return absl::InvalidArgumentError(absl::StrCat(flag, ": a socket's path may have ",
                                                     sizeof(sockaddr_un::sun_path) - 1,
                                                     " bytes at most"));
    }
    if (address.is_socket()) return address;
  }
  // Without a port gRPC would take 443, and one too large would wrap.
  const size_t colon = text.rfind(':');
  if (colon != absl::string_view::npos && colon > 0 &&
      absl::SimpleAtoi(text.substr(colon + 1), &address.port) && address.port <= 0xFFFF) {
    address.host = std::string(absl::StripPrefix(text.substr(0, colon), "dns:///"));
    return address;
  }
  return absl::InvalidArgumentError(
      absl::StrCat(flag, ": ", Quoted(text), " is neither HOST:PORT nor unix:PATH"));
}

std::string Address::Text() const {
  return is_socket() ? "unix:" + path : absl::StrCat(host, ":", port);
}

std::vector<std::string> Address::Resolve() const {
  const std::string bare = WithoutBrackets(host);
  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (is_socket() || getaddrinfo(bare.c_str(), nullptr, &hints, &found) != 0) return {};
  std::vector<std::string> numbers;
  for (const addrinfo* entry = found; entry != nullptr; entry = entry->ai_next) {
    std::array<char, NI_MAXHOST> number{};
    getnameinfo(entry->ai_addr, entry->ai_addrlen, number.data(), number.size(), nullptr, 0,
                NI_NUMERICHOST);
    numbers.push_back(entry->ai_family == AF_INET6 ? absl::StrCat("[", number.data(), "]")
                                                   : number.data());
  }
  freeaddrinfo(found);
  return numbers;
}

bool Address::LeavesThisMachine() const {
  if (is_socket()) return false;
  const std::vector<std::string> numbers = Resolve();
  // A name that has no address now may get any.
  return numbers.empty() ||
         std::any_of(numbers.begin(), numbers.end(), [](const std::string& number) {
           return !number.starts_with("127.") && !number.starts_with("[::ffff:127.") &&
                  number != "[::1]";
         });
}

bool IsNumericHost(absl::string_view host) {
  const bool is_v6 = absl::ConsumePrefix(&host, "[") && absl::ConsumeSuffix(&host, "]");
  in6_addr address;
  return inet_pton(is_v6 ? AF_INET6 : AF_INET, std::string(host).c_str(), &address) == 1;
}

std::string WithoutBrackets(absl::string_view host) {
  return std::string(absl::StripSuffix(absl::StripPrefix(host, "["), "]"));
}

}  // namespace puzzled
