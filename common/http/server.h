// An HTTP/1.1 server, on Boost.Beast. One thread serves all the connections.

#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "common/file_descriptor.h"
#include "common/http/exchange.h"
#include "common/units.h"

struct ssl_ctx_st;

namespace puzzled::http {

struct Options {
  std::shared_ptr<ssl_ctx_st> tls = nullptr;  // Null for plain text.

  // For a further one, the connection that has waited longest for its client is closed.
  uint32_t max_connections;

  // For a request's headers, counted from the last response; for its body; and for each part of a
  // response.
  Duration max_client_wait;

  uint64_t max_body;

  // For the requests and unsent responses of all connections. Where it runs out, those that have
  // stalled longest are closed. Small requests may take a quarter more.
  uint64_t max_memory;
};

// Why a connection was closed before its time.
enum class Cut { kTooSlow, kGaveItsPlace, kGaveItsMemory, kRefused };

// Its members are called on the server's thread, so they must be quick.
class Handler {
 public:
  struct Outcome {
    const Exchange& exchange;
    const std::string& peer;
    int status;  // 499 if the client went before the response had ended.
    Duration time;
  };

  virtual ~Handler() = default;

  // It must respond, now or later.
  virtual void Answer(const std::shared_ptr<Exchange>& exchange) = 0;

  virtual void OnEnd(const Outcome& /*outcome*/) {}
  virtual void OnCut(Cut /*why*/) {}
};

// Thread-safe. It lasts as long as the process, and so must its handler.
class Server {
 public:
  static Server& Start(std::vector<FileDescriptor> sockets, Options options, Handler& handler);

  // Takes no more connections, and closes each once it has no request under way.
  virtual void Drain() = 0;

  virtual size_t connections() const = 0;

 protected:
  ~Server() = default;
};

}  // namespace puzzled::http
