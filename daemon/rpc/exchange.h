#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "daemon/rpc/stream.h"
#include "google/protobuf/message_lite.h"

namespace puzzled::daemon {

// The messages of one call, through each try at it. A trial may be given up, so during one nothing
// is sent to the client, and what is read is kept to be read again. For one thread at a time.
class Exchange {
 public:
  // Neither the requests of a trial nor its responses may be larger, together.
  static constexpr size_t kMaxTrialBytes = size_t{256} << 10;

  Exchange(std::shared_ptr<Stream> stream, std::string first_request);

  // Starts again from the first request. Take what an earlier try has left held first.
  void BeginTry(bool is_trial);

  // False after the last.
  absl::StatusOr<bool> Read(google::protobuf::MessageLite& request);

  // False if the client has gone. The `last` is held, to leave with the status.
  bool Write(const google::protobuf::MessageLite& response, bool last);

  // Whether this try is a trial that has failed: it had too much to hold, or a slow client.
  bool outran_trial() const { return outran_trial_; }

  // The responses that have not been sent.
  std::vector<std::string> TakeHeld() { return std::exchange(held_, {}); }

 private:
  Stream::Received NextRequest();

  const std::shared_ptr<Stream> stream_;
  std::deque<Stream::Received> kept_;  // The first request, and those that trials have read.
  size_t next_kept_ = 0;
  std::vector<std::string> held_;
  bool is_trial_ = false;
  bool outran_trial_ = false;
  size_t bytes_read_ = 0;
  size_t bytes_held_ = 0;
  Duration wait_left_{};  // For the client, in a trial.
};

}  // namespace puzzled::daemon
