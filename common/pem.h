#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace puzzled {

// The PEM text of the files that --tls-ca, --tls-cert and --tls-key name.
struct TlsFiles {
  std::string ca, cert, key;
};

// Reads those whose paths are not empty. Checks them too, since gRPC would fail later and not say
// why.
absl::StatusOr<TlsFiles> ReadTlsFiles(const std::string& ca, const std::string& cert,
                                      const std::string& key);

}  // namespace puzzled
