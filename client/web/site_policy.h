#pragma once

#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace puzzled::client {

// Keeps out the pages of other sites, which a browser on a trusted machine would otherwise let in.
class SitePolicy {
 public:
  // `host` is the one that is listened on, and `origins` are the other sites that may call.
  static absl::StatusOr<SitePolicy> Create(const std::string& scheme, const std::string& host,
                                           const std::vector<std::string>& origins);

  // Takes a request's headers Host and Origin. An error says which to allow, and how.
  absl::Status Check(absl::string_view host, absl::string_view origin) const;

 private:
  std::string scheme_;
  std::set<std::string> names_ = {"localhost"};
  std::set<std::string> origins_;
};

}  // namespace puzzled::client
