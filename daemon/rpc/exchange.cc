#include "daemon/rpc/exchange.h"

#include "common/status_macros.h"
#include "daemon/rpc/request_bytes.h"

namespace puzzled::daemon {
namespace {

// A client that has a small file sends all of it at once.
constexpr auto kTrialClientWait = std::chrono::milliseconds(20);

// So that empty messages count too.
constexpr size_t kMessageOverhead = 64;

}  // namespace

Exchange::Exchange(std::shared_ptr<Stream> stream, std::string first_request)
    : stream_(std::move(stream)) {
  kept_.emplace_back(std::move(first_request));
}

void Exchange::BeginTry(bool is_trial) {
  is_trial_ = is_trial;
  outran_trial_ = false;
  next_kept_ = 0;
  bytes_read_ = 0;
  bytes_held_ = 0;
  wait_left_ = kTrialClientWait;
}

Stream::Received Exchange::NextRequest() {
  if (!is_trial_) {
    if (kept_.empty()) return stream_->Read(Clock::now() + kMaxDuration);
    Stream::Received request = std::move(kept_.front());
    kept_.pop_front();
    return request;
  }
  if (next_kept_ == kept_.size()) {
    const Clock::time_point deadline = Clock::now() + wait_left_;
    Stream::Received request = stream_->Read(deadline);
    wait_left_ = deadline - Clock::now();
    outran_trial_ = absl::IsDeadlineExceeded(request.status());
    if (outran_trial_) return request;
    kept_.push_back(std::move(request));
  }
  return kept_[next_kept_++];
}

absl::StatusOr<bool> Exchange::Read(google::protobuf::MessageLite& request) {
  ASSIGN_OR_RETURN(const std::optional<std::string> bytes, NextRequest());
  if (!bytes) return false;
  bytes_read_ += bytes->size() + kMessageOverhead;
  outran_trial_ = is_trial_ && bytes_read_ > kMaxTrialBytes;
  if (outran_trial_) return absl::AbortedError("");
  if (!request.ParseFromString(*bytes)) return MalformedRequest();
  return true;
}

bool Exchange::Write(const google::protobuf::MessageLite& response, bool last) {
  if (!is_trial_ && !last) return stream_->Write(response.SerializeAsString());
  held_.push_back(response.SerializeAsString());
  bytes_held_ += held_.back().size() + kMessageOverhead;
  outran_trial_ = !last && bytes_held_ > kMaxTrialBytes;
  return !outran_trial_;
}

}  // namespace puzzled::daemon
