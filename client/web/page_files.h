#pragma once

#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "common/http/exchange.h"

namespace puzzled::client {

// The page's files, held in memory, so that no request ever names a path on disk.
class PageFiles {
 public:
  // From the installation.
  static absl::StatusOr<PageFiles> Read();

  void Add(const std::string& path, std::string text);

  // False if it has no file at the request's path.
  bool Answer(http::Exchange& exchange) const;

 private:
  std::map<std::string, std::string> files_;
};

}  // namespace puzzled::client
