#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace puzzled {

// HOST:PORT or unix:PATH.
struct Address {
  // An error names `flag`.
  static absl::StatusOr<Address> Parse(absl::string_view flag, absl::string_view text);

  bool is_socket() const { return !path.empty(); }

  // As Parse reads it.
  std::string Text() const;

  // The host's addresses as numbers, with brackets round those of IPv6. None if it has none.
  std::vector<std::string> Resolve() const;

  // Whether the host has an address that is not loopback.
  bool LeavesThisMachine() const;

  std::string path;
  std::string host;  // With its brackets, if any.
  uint32_t port = 0;
};

// Whether it is an address of IPv4, or one of IPv6 in brackets.
bool IsNumericHost(absl::string_view host);

// "::1" for "[::1]", as getaddrinfo takes a host.
std::string WithoutBrackets(absl::string_view host);

}  // namespace puzzled
