#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/units.h"

namespace puzzled::daemon {

// What a client may send on a stream before the daemon reads it.
inline constexpr int kStreamWindow = 1 << 20;

// The daemon's end of one call, in bytes. Only Read and Write block, and both return once the call
// is cancelled. One thread at a time may read and write; the rest is for any thread.
class Stream {
 public:
  // A request; or nullopt after the last. One that is too large is refused before it is copied.
  using Received = absl::StatusOr<std::optional<std::string>>;

  // How a call ends.
  struct Closing {
    std::vector<std::string> responses = {};
    absl::StatusCode code = absl::StatusCode::kOk;
    std::string message = {};
    std::string details = {};  // A google.rpc.Status.
  };

  virtual ~Stream() = default;

  // Calls `then` with the next request, on a thread that may go on to run the call.
  virtual void ReadThen(std::function<void(Received)> then) = 0;

  // DEADLINE_EXCEEDED if nothing has come by then; a later Read still gets the request.
  virtual Received Read(Clock::time_point deadline) = 0;

  // Waits until the responses before it have left. False if the client has gone.
  virtual bool Write(std::string response) = 0;

  // Calls `then` on another thread, once the response has left or cannot. One at a time, and not
  // beside Write.
  virtual void WriteThen(std::string response, std::function<void()> then) = 0;

  // Calls `then` once the client has been sent it all, or the call has been cancelled.
  virtual void Finish(Closing closing, std::function<void()> then) = 0;

  // Cancels the call with that status, whatever is under way.
  virtual void HangUp(const absl::Status& status) = 0;

  virtual bool cancelled() const = 0;

  // Why it was cancelled: by a HangUp, by its deadline, or by the client.
  virtual absl::Status CancellationStatus() = 0;

  virtual std::string peer() const = 0;
};

}  // namespace puzzled::daemon
