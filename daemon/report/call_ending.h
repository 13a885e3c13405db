#pragma once

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace puzzled::daemon {

// What a plugin means by the status and the message with which it ends a call; see abi.h.
class CallEnding {
 public:
  enum Kind {
    kOk,
    kRefused,  // The request is at fault, and not the plugin.
    kCancelled,
    kOutOfTime,
    kOutOfMemory,
    kFailed,  // Any status that abi.h does not list is this too.
  };

  // It trusts neither.
  CallEnding(int32_t status, absl::string_view message);

  Kind kind() const;

  // Printable, and short enough to send.
  const std::string& message() const { return message_; }

  // For kRefused and kCancelled: the error that the client gets.
  absl::Status AsError() const;

  // "failed: WHY", to follow the words "the plugin".
  std::string AsFailure() const;

 private:
  int32_t status_;
  std::string message_;
};

}  // namespace puzzled::daemon
