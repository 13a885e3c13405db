#pragma once

#include <boost/asio/io_context.hpp>

#include "common/http/crowd.h"
#include "common/http/server.h"
#include "common/http/wire.h"

namespace puzzled::http {

// What the connections of one server share.
struct Site {
  asio::io_context& events;
  const Options& options;
  asio::ssl::context* tls;  // May be null.
  Crowd& crowd;
  Handler& handler;
};

// Serves a connection that the crowd has admitted, until it closes.
void StartSession(asio::ip::tcp::socket socket, const Site& site);

}  // namespace puzzled::http
