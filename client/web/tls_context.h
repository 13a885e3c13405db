#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"

struct ssl_ctx_st;

namespace puzzled::client {

using TlsContext = std::shared_ptr<ssl_ctx_st>;

// From the paths of PEM files. Null if there is no certificate. With `ca`, clients need one too.
absl::StatusOr<TlsContext> MakeTlsContext(const std::string& cert, const std::string& key,
                                          const std::string& ca);

}  // namespace puzzled::client
