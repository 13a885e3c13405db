#include "common/http/server.h"

#include <openssl/ssl.h>
#include <sys/socket.h>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <list>
#include <optional>
#include <thread>
#include <utility>

#include "common/http/session.h"

namespace puzzled::http {
namespace {

using Tcp = asio::ip::tcp;

Tcp ProtocolOf(const FileDescriptor& socket) {
  sockaddr_storage address{};
  socklen_t size = sizeof address;
  getsockname(socket.get(), reinterpret_cast<sockaddr*>(&address), &size);
  return address.ss_family == AF_INET6 ? Tcp::v6() : Tcp::v4();
}

std::optional<asio::ssl::context> ContextOf(ssl_ctx_st* tls) {
  if (tls == nullptr) return std::nullopt;
  SSL_CTX_up_ref(tls);
  return asio::ssl::context(tls);
}

class Listeners final : public Server {
 public:
  Listeners(std::vector<FileDescriptor> sockets, Options options, Handler& handler)
      : options_(std::move(options)),
        tls_(ContextOf(options_.tls.get())),
        site_{events_, options_, tls_ ? &*tls_ : nullptr, crowd_, handler} {
    for (FileDescriptor& socket : sockets) {
      const Tcp protocol = ProtocolOf(socket);
      Accept(acceptors_.emplace_back(events_, protocol, socket.Release()));
    }
    std::thread([this] {
      const auto for_ever = asio::make_work_guard(events_);
      events_.run();
    }).detach();
  }

  void Drain() override {
    asio::post(events_, [this] {
      for (Tcp::acceptor& acceptor : acceptors_) acceptor.close();
      crowd_.Drain();
    });
  }

  size_t connections() const override { return crowd_.connections(); }

 private:
  void Accept(Tcp::acceptor& acceptor) {
    acceptor.async_accept([this, &acceptor](beast::error_code error, Tcp::socket socket) {
      if (crowd_.is_draining()) return;
      if (error) {
        AcceptLater(acceptor);
        return;
      }
      if (crowd_.Admit()) {
        StartSession(std::move(socket), site_);
      } else {
        site_.handler.OnCut(Cut::kRefused);
      }
      Accept(acceptor);
    });
  }

  // When there may be a descriptor again.
  void AcceptLater(Tcp::acceptor& acceptor) {
    const auto pause = std::make_shared<asio::steady_timer>(events_, std::chrono::milliseconds(10));
    pause->async_wait([this, &acceptor, pause](beast::error_code /*error*/) { Accept(acceptor); });
  }

  const Options options_;
  asio::io_context events_{1};
  std::optional<asio::ssl::context> tls_;
  Crowd crowd_{options_};
  const Site site_;
  std::list<Tcp::acceptor> acceptors_;
};

}  // namespace

Server& Server::Start(std::vector<FileDescriptor> sockets, Options options, Handler& handler) {
  return *new Listeners(std::move(sockets), std::move(options), handler);
}

}  // namespace puzzled::http
