// Errors as the Connect protocol writes them.

#pragma once

#include <optional>
#include <string>

#include "client/web/backend.h"
#include "common/http/exchange.h"

namespace puzzled::client {

// A JSON object with the code, the message and any details.
std::string ErrorAsJson(const CallEnd& error);

// The HTTP status is the one for its code, unless another is given.
void RespondWithError(const CallEnd& error, http::Exchange& exchange,
                      std::optional<int> http_status = std::nullopt);

}  // namespace puzzled::client
