#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "client/web/exchange.h"
#include "client/web/wire.h"
#include "common/file_descriptor.h"
#include "common/units.h"

namespace puzzled::client {

struct HttpOptions {
  ssl_ctx_st* tls;           // Null for plain text.
  uint32_t max_connections;  // A further one is closed at once.

  // For a request's headers, counted from the last response; for its body; and for each part of a
  // response.
  Duration max_client_wait;
};

// Serves HTTP/1.1, with a thread for each connection. `answer` must respond.
[[noreturn]] void ServeHttp(const std::vector<FileDescriptor>& sockets, const HttpOptions& options,
                            const std::function<void(Exchange&)>& answer);

}  // namespace puzzled::client
