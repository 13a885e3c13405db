#pragma once

// Boost 1.74 uses this without including it.
#include <utility>
//
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <functional>
#include <memory>
#include <string>

#include "common/units.h"

namespace puzzled::http {

namespace asio = boost::asio;
namespace beast = boost::beast;

// A connection's bytes, with or without TLS. One read and one write may be under way at once.
class Wire {
 public:
  using Done = std::function<void(beast::error_code error)>;
  using Transferred = std::function<void(beast::error_code error, size_t bytes)>;

  // `tls` may be null.
  Wire(asio::ip::tcp::socket socket, asio::ssl::context* tls);

  // The operations that begin from now on fail with beast::error::timeout after that time.
  void SetTimeout(Duration time) { tcp_.expires_after(time); }
  void ClearTimeout() { tcp_.expires_never(); }

  void Handshake(Done then);
  void ReadSome(asio::mutable_buffer room, Transferred then);
  void Write(asio::const_buffer bytes, Transferred then);

  // Says that nothing more will be written. After it, ReadSome gives the bytes as they come.
  void EndOutput(Done then);

  void Cancel() { tcp_.cancel(); }
  void Close() { tcp_.close(); }

 private:
  beast::tcp_stream tcp_;
  std::unique_ptr<asio::ssl::stream<beast::tcp_stream&>> tls_;
  bool has_ended_ = false;
};

}  // namespace puzzled::http
