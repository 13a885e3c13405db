#include "common/http/wire.h"

#include <boost/asio/write.hpp>

namespace puzzled::http {

Wire::Wire(asio::ip::tcp::socket socket, asio::ssl::context* tls) : tcp_(std::move(socket)) {
  beast::error_code ignored;
  tcp_.socket().set_option(asio::ip::tcp::no_delay(true), ignored);
  if (tls != nullptr) tls_ = std::make_unique<asio::ssl::stream<beast::tcp_stream&>>(tcp_, *tls);
}

void Wire::Handshake(Done then) {
  if (tls_ == nullptr) {
    then({});
    return;
  }
  tls_->async_handshake(asio::ssl::stream_base::server, std::move(then));
}

void Wire::ReadSome(asio::mutable_buffer room, Transferred then) {
  if (tls_ == nullptr || has_ended_) {
    tcp_.async_read_some(room, std::move(then));
  } else {
    tls_->async_read_some(room, std::move(then));
  }
}

void Wire::Write(asio::const_buffer bytes, Transferred then) {
  if (tls_ == nullptr) {
    asio::async_write(tcp_, bytes, std::move(then));
  } else {
    asio::async_write(*tls_, bytes, std::move(then));
  }
}

void Wire::EndOutput(Done then) {
  Done shut_down = [this, then = std::move(then)](beast::error_code /*of_tls*/) {
    has_ended_ = true;
    beast::error_code error;
    tcp_.socket().shutdown(asio::socket_base::shutdown_send, error);
    then(error);
  };
  if (tls_ == nullptr) {
    shut_down({});
  } else {
    tls_->async_shutdown(std::move(shut_down));
  }
}

}  // namespace puzzled::http
