#pragma once

#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace puzzled::client {

// One HTTP request, whose headers have arrived, and the response to it. For one thread.
class Exchange {
 public:
  virtual absl::string_view method() const = 0;
  virtual absl::string_view path() const = 0;  // Without any query.

  // Empty if the request lacks it.
  virtual absl::string_view Header(absl::string_view name) const = 0;

  // Fails if the body is too large or too slow, or if there is no room for it now.
  virtual absl::StatusOr<absl::string_view> ReadBody() = 0;

  // For the response, before it begins.
  virtual void SetHeader(absl::string_view name, absl::string_view value) = 0;

  virtual void Respond(int status, absl::string_view type, absl::string_view body) = 0;

  // In place of Respond, these send the status 200 and then the body, a part at a time. False if
  // the client is gone.
  virtual bool SendPart(absl::string_view type, absl::string_view part) = 0;
  virtual void SendLastPart(absl::string_view type, absl::string_view part) = 0;
  virtual bool has_begun() const = 0;

  // It is called on another thread if the client hangs up, and never once it has been replaced.
  virtual void OnHangUp(std::function<void()> callback) = 0;

 protected:
  ~Exchange() = default;
};

}  // namespace puzzled::client
