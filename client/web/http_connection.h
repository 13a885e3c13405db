#pragma once

#include <functional>

#include "client/web/exchange.h"
#include "client/web/socket_watch.h"
#include "client/web/wire.h"

namespace puzzled::client {

// Has `answer` respond to one request after another, until the connection should be closed.
void ServeConnection(Wire& wire, SocketWatch::Entry& entry, Duration max_client_wait,
                     const std::function<void(Exchange&)>& answer);

}  // namespace puzzled::client
