#include "client/web/wire.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <sys/socket.h>

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "common/file_descriptor.h"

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

Wire::Wire(int socket, ssl_ctx_st* tls)
    : socket_(socket), is_secure_(tls != nullptr), tls_(is_secure_ ? SSL_new(tls) : nullptr) {
  if (tls_ == nullptr) return;
  SSL_set_fd(tls_, socket);
  SSL_set_accept_state(tls_);
}

Wire::~Wire() { SSL_free(tls_); }

size_t Wire::Read(void* data, size_t size) {
  if (!is_secure_) return std::max<ssize_t>(TEMP_FAILURE_RETRY(read(socket_, data, size)), 0);
  size_t count = 0;
  return tls_ != nullptr && SSL_read_ex(tls_, data, size, &count) == 1 ? count : 0;
}

bool Wire::Write(absl::string_view bytes) {
  if (!is_secure_) return WriteAll(socket_, bytes);
  size_t count = 0;
  return tls_ != nullptr && SSL_write_ex(tls_, bytes.data(), bytes.size(), &count) == 1;
}

void Wire::EndOutput() {
  if (tls_ != nullptr && SSL_is_init_finished(tls_) == 1) SSL_shutdown(tls_);
  shutdown(socket_, SHUT_WR);
}

}  // namespace puzzled::client
