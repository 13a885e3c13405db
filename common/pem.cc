#include "common/pem.h"

#include <fcntl.h>
#include <openssl/pem.h>
#include <openssl/x509.h>

#include <memory>

#include "absl/strings/str_cat.h"
#include "common/file_descriptor.h"
#include "common/status_macros.h"

namespace puzzled {
namespace {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

// Leaves the file in `text`, and returns the first object that `parse` finds there.
template <typename T>
absl::StatusOr<Owned<T>> ReadPem(const char* flag, const std::string& path, const char* what,
                                 std::string& text, T* (*parse)(BIO*, T**, pem_password_cb*, void*),
                                 void (*free)(T*)) {
  constexpr size_t kMaxFileBytes = size_t{4} << 20;
  if (path.empty()) return Owned<T>(nullptr, free);
  const std::string name = absl::StrCat(flag, ": ", path);
  const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.valid() || !ReadAll(file.get(), kMaxFileBytes, text)) {
    return SystemError(name, absl::StatusCode::kInvalidArgument);
  }
  const Owned<BIO> bytes(BIO_new_mem_buf(text.data(), static_cast<int>(text.size())), BIO_free_all);
  pem_password_cb* const no_password = [](char* /*buffer*/, int /*size*/, int /*writing*/,
                                          void* /*data*/) { return 0; };
  Owned<T> object(parse(bytes.get(), nullptr, no_password, nullptr), free);
  if (object != nullptr) return object;
  return absl::InvalidArgumentError(absl::StrCat(name, " holds no ", what, " in PEM"));
}

}  // namespace

absl::StatusOr<TlsFiles> ReadTlsFiles(const std::string& ca, const std::string& cert,
                                      const std::string& key) {
  TlsFiles files;
  RETURN_IF_ERROR(
      ReadPem("--tls-ca", ca, "certificate", files.ca, PEM_read_bio_X509, X509_free).status());
  ASSIGN_OR_RETURN(
      const Owned<X509> certificate,
      ReadPem("--tls-cert", cert, "certificate", files.cert, PEM_read_bio_X509, X509_free));
  ASSIGN_OR_RETURN(const Owned<EVP_PKEY> secret,
                   ReadPem("--tls-key", key, "unencrypted key", files.key, PEM_read_bio_PrivateKey,
                           EVP_PKEY_free));
  if (certificate != nullptr &&
      (secret == nullptr || X509_check_private_key(certificate.get(), secret.get()) != 1)) {
    return absl::InvalidArgumentError(
        absl::StrCat("--tls-key: ", key, " is not the key of ", cert));
  }
  return files;
}

}  // namespace puzzled
