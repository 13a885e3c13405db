// The library's side of the C ABI. Not installed: it includes protobuf.

#pragma once

#include <stdexcept>
#include <string>

#include "absl/status/status.h"
#include "common/message_arena.h"
#include "puzzled/abi.h"
#include "puzzled/internal/solver/solver.h"
#include "puzzled/v1/call_context.pb.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::internal {

// Thrown in place of sending a response that the host would take for a fault of the plugin's.
class ResponseTooLarge : public std::runtime_error {
 public:
  explicit ResponseTooLarge(size_t bytes);
};

// One call from the host, in messages rather than bytes.
class Host : public Budget::Listener {
 public:
  explicit Host(const puzzled_call& call);

  const v1::CallContext& context() const { return context_; }
  Budget::Limits limits() const;

  // It can change with each Read.
  uint32_t threads() const;

  // False when there are no more requests.
  bool Read(google::protobuf::MessageLite& request);
  void Write(const google::protobuf::MessageLite& response, bool last);
  bool Cancelled() override { return call_.is_cancelled(&call_) != 0; }
  void BeginWork() override { call_.begin_work(&call_); }

 private:
  const puzzled_call& call_;
  v1::CallContext context_;
  std::string serialized_;
};

// Gathers a streamed response, and sends it when told to.
template <typename Response>
class ResponseStream : public Budget::Listener {
 public:
  explicit ResponseStream(Host& host) : host_(host) {}

  bool Cancelled() override { return host_.Cancelled(); }
  void BeginWork() override { host_.BeginWork(); }
  void Pulse(const Budget& /*budget*/) override { Send(); }

 protected:
  Response& response() { return response_; }

  // For whoever adds to the response, to keep it small.
  void Count(size_t bytes) { size_ += bytes; }
  bool full() const { return size_ >= size_t{128} << 10; }

  void Send() {
    host_.Write(response_, /*last=*/response_.has_result());
    response_.Clear();
    size_ = 0;
  }

 private:
  Host& host_;
  MessageArena arena_;
  Response& response_ = arena_.Make<Response>();
  size_t size_ = 0;
};

}  // namespace puzzled::internal
