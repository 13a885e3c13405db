// A connection's bytes, with or without TLS.

#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

struct ssl_ctx_st;
struct ssl_st;

namespace puzzled::client {

using TlsContext = std::shared_ptr<ssl_ctx_st>;

// From the paths of PEM files. Null if there is no certificate. With `ca`, clients need one too.
absl::StatusOr<TlsContext> MakeTlsContext(const std::string& cert, const std::string& key,
                                          const std::string& ca);

// It blocks, and does not own the socket. To stop it waiting, shut the socket down.
class Wire {
 public:
  // `tls` may be null. The first read makes the handshake.
  Wire(int socket, ssl_ctx_st* tls);
  Wire(const Wire&) = delete;
  Wire& operator=(const Wire&) = delete;
  ~Wire();

  // 0 at the end, or on failure.
  size_t Read(void* data, size_t size);
  bool Write(absl::string_view bytes);

  // Says that nothing more will be written.
  void EndOutput();

 private:
  const int socket_;
  const bool is_secure_;
  ssl_st* const tls_;
};

}  // namespace puzzled::client
