#include "client/web/tls_context.h"

#include <openssl/err.h>
#include <openssl/ssl.h>

#include "absl/strings/str_cat.h"

namespace puzzled::client {
namespace {

absl::Status TlsError(const char* flag, const std::string& path) {
  const unsigned long error = ERR_get_error();  // NOLINT(google-runtime-int): OpenSSL's type.
  return absl::InvalidArgumentError(
      absl::StrCat(flag, ": ", path,
                   " cannot be used: ", absl::NullSafeStringView(ERR_reason_error_string(error))));
}

}  // namespace

absl::StatusOr<TlsContext> MakeTlsContext(const std::string& cert, const std::string& key,
                                          const std::string& ca) {
  if (cert.empty()) return TlsContext();
  TlsContext context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
  const unsigned char session_name = 0;  // Without one, a client with a certificate cannot resume.
  SSL_CTX_set_session_id_context(context.get(), &session_name, 1);
  if (SSL_CTX_use_certificate_chain_file(context.get(), cert.c_str()) != 1) {
    return TlsError("--https-cert", cert);
  }
  if (SSL_CTX_use_PrivateKey_file(context.get(), key.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(context.get()) != 1) {
    return TlsError("--https-key", key);
  }
  if (ca.empty()) return context;
  if (SSL_CTX_load_verify_locations(context.get(), ca.c_str(), nullptr) != 1) {
    return TlsError("--https-ca", ca);
  }
  SSL_CTX_set_verify(context.get(), SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, nullptr);
  return context;
}

}  // namespace puzzled::client
