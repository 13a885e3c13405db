#include "client/web/site_policy.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/address.h"
#include "common/text.h"

namespace puzzled::client {
namespace {

absl::string_view WithoutPort(absl::string_view host) {
  const size_t colon = host.find_last_not_of("0123456789");
  return colon != absl::string_view::npos && host[colon] == ':' ? host.substr(0, colon) : host;
}

}  // namespace

absl::StatusOr<SitePolicy> SitePolicy::Create(const std::string& scheme, const std::string& host,
                                              const std::vector<std::string>& origins) {
  SitePolicy policy;
  policy.scheme_ = scheme;
  if (!host.empty()) policy.names_.insert(absl::AsciiStrToLower(host));
  for (const std::string& given : origins) {
    const std::string origin = absl::AsciiStrToLower(absl::StripSuffix(given, "/"));
    absl::string_view rest = origin;
    const bool is_secure = absl::ConsumePrefix(&rest, "https://");
    const bool has_scheme = is_secure || absl::ConsumePrefix(&rest, "http://");
    if (!has_scheme || rest.empty() || rest.find_first_of("/*?#@, ") != absl::string_view::npos) {
      return absl::InvalidArgumentError(absl::StrCat(
          "--allow-origin: ", Quoted(given), " is not one origin, such as https://games.example"));
    }
    policy.names_.emplace(WithoutPort(rest));
    policy.origins_.emplace(absl::StripSuffix(origin, is_secure ? ":443" : ":80"));
  }
  return policy;
}

absl::Status SitePolicy::Check(absl::string_view host, absl::string_view origin) const {
  const std::string name = absl::AsciiStrToLower(WithoutPort(host));
  // Unlike a name, a number cannot be made to mean another machine.
  if (!IsNumericHost(name) && !names_.contains(name)) {
    return absl::PermissionDeniedError(
        absl::StrCat("the host ", Quoted(host),
                     " is not known to be this server; give its origin to --allow-origin"));
  }
  if (origin.empty() || absl::EqualsIgnoreCase(origin, absl::StrCat(scheme_, "://", host)) ||
      origins_.contains(absl::AsciiStrToLower(origin))) {
    return absl::OkStatus();
  }
  return absl::PermissionDeniedError(
      absl::StrCat("pages from ", Quoted(origin), " may not call this server; see --allow-origin"));
}

}  // namespace puzzled::client
