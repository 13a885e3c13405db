#pragma once

#include <google/protobuf/descriptor.h>

#include "client/web/backend.h"
#include "client/web/side_thread.h"
#include "common/http/exchange.h"

namespace puzzled::client {

// Answers a POST to a method, by the Connect protocol (https://connectrpc.com/docs/protocol). For
// curl and plain `fetch`, a streaming method also takes application/json, and then answers with a
// message on each line.
void AnswerConnectCall(const google::protobuf::MethodDescriptor& method, Backend& backend,
                       SideThread& side, const std::shared_ptr<http::Exchange>& exchange);

}  // namespace puzzled::client
