#pragma once

#include <cstdint>
#include <functional>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/units.h"

namespace puzzled::http {

// The error for a request whose body passes `max_body`, as it was sent or once it is inflated.
inline absl::Status TooLarge(uint64_t max_body) {
  return absl::ResourceExhaustedError("the request is larger than " + FormatSize(max_body));
}

// One request that has arrived, and the response to it. Any thread may use it, but one at a time.
// Nothing here blocks.
class Exchange {
 public:
  virtual ~Exchange() = default;

  virtual absl::string_view method() const = 0;
  virtual absl::string_view path() const = 0;  // Without any query.

  // Empty if the request lacks it.
  virtual absl::string_view Header(absl::string_view name) const = 0;

  // An error if the body was malformed or too large, or if there was no room for it.
  virtual absl::StatusOr<absl::string_view> body() const = 0;

  virtual uint64_t max_body() const = 0;

  // Counts the request as that much larger, for as long as this lives, and fails as body() does.
  // Only within Handler::Answer.
  virtual absl::Status Enlarge(uint64_t bytes) = 0;

  // For the response, before it begins.
  virtual void SetHeader(absl::string_view name, absl::string_view value) = 0;

  virtual void Respond(int status, absl::string_view type, absl::string_view body) = 0;

  // In place of Respond, these send the status 200 and then the body, a part at a time. Wait for
  // `then` before the next part. It is never called if the client has gone.
  virtual void SendPart(absl::string_view type, absl::string_view part,
                        std::function<void()> then) = 0;
  virtual void SendLastPart(absl::string_view type, absl::string_view part) = 0;
  virtual bool has_begun() const = 0;

  // It is called on the server's thread, if the connection ends before the response does.
  virtual void OnHangUp(std::function<void()> callback) = 0;
};

}  // namespace puzzled::http
