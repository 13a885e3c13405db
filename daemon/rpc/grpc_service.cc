#include "daemon/rpc/grpc_service.h"

#include <grpc/grpc.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/async_stream.h>
#include <grpcpp/support/byte_buffer.h>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <utility>

#include "common/mutex.h"
#include "common/status_macros.h"
#include "daemon/rpc/request_bytes.h"

namespace puzzled::daemon {
namespace {

class GrpcStream final : public Stream, public std::enable_shared_from_this<GrpcStream> {
 public:
  explicit GrpcStream(uint64_t max_request_size) : max_request_size_(max_request_size) {}

  // These two are for asking gRPC for a call. The stream then lasts until that call is done.
  grpc::ServerContext* Context() {
    context_.AsyncNotifyWhenDone(Tag(&GrpcStream::OnDone));
    return &context_;
  }
  grpc::internal::ServerAsyncStreamingInterface* operations() { return &stream_; }

  void ReadThen(std::function<void(Received)> then) override {
    stream_.Read(&incoming_, EventLoop::Tag([self = shared_from_this(), then = std::move(then)](
                                                bool ok) { then(self->TakeIncoming(ok)); }));
  }

  Received Read(Clock::time_point deadline) override {
    MutexLock lock(mutex_);
    if (read_state_ == ReadState::kIdle) {
      read_state_ = ReadState::kUnderWay;
      stream_.Read(&incoming_, Tag(&GrpcStream::OnRead));
    }
    changed_.wait_until(lock.native(), deadline, [this]() PUZZLED_REQUIRES(mutex_) {
      return read_state_ != ReadState::kUnderWay || cancelled_;
    });
    if (cancelled_) return absl::CancelledError();
    if (read_state_ == ReadState::kUnderWay) return absl::DeadlineExceededError("");
    const bool ok = read_state_ == ReadState::kGotRequest;
    read_state_ = ReadState::kIdle;
    lock.Unlock();
    return TakeIncoming(ok);
  }

  bool Write(std::string response) override {
    MutexLock lock(mutex_);
    outgoing_.push_back(std::move(response));
    SendNext();
    changed_.wait(lock.native(),
                  [this]() PUZZLED_REQUIRES(mutex_) { return outgoing_.empty() || cancelled_; });
    return !cancelled_;
  }

  void WriteThen(std::string response, std::function<void()> then) override {
    const grpc::Slice slice(response);
    stream_.Write(grpc::ByteBuffer(&slice, 1),
                  EventLoop::Tag([self = shared_from_this(), then = std::move(then)](bool ok) {
                    if (!ok) self->cancelled_ = true;
                    then();
                  }));
  }

  void Finish(Closing closing, std::function<void()> then) override {
    MutexLock lock(mutex_);
    std::move(closing.responses.begin(), closing.responses.end(), std::back_inserter(outgoing_));
    status_.emplace(static_cast<grpc::StatusCode>(closing.code), closing.message, closing.details);
    SendNext();
    if (!done_) {
      on_done_ = std::move(then);
      return;
    }
    lock.Unlock();
    then();
  }

  void HangUp(const absl::Status& status) override {
    const MutexLock lock(mutex_);
    if (done_ || cancelled_) return;
    hang_up_status_ = status;
    // A write that is stuck in the socket never fails, so those who wait are woken from here.
    cancelled_ = true;
    outgoing_.clear();
    changed_.notify_all();
    // TryCancel would do, but for the status.
    grpc_call_cancel_with_status(context_.c_call(), static_cast<grpc_status_code>(status.code()),
                                 std::string(status.message()).c_str(), nullptr);
  }

  bool cancelled() const override { return cancelled_; }

  absl::Status CancellationStatus() override {
    const MutexLock lock(mutex_);
    if (!hang_up_status_.ok()) return hang_up_status_;
    if (context_.deadline() > std::chrono::system_clock::now()) return absl::CancelledError();
    return absl::DeadlineExceededError("the call's deadline passed");
  }

  std::string peer() const override { return context_.peer(); }

 private:
  // Of a blocking Read, whose operation outlasts it if its deadline passes.
  enum class ReadState { kIdle, kUnderWay, kGotRequest, kGotEnd };

  void* Tag(void (GrpcStream::*on_event)(bool ok)) {
    return EventLoop::Tag(
        [self = shared_from_this(), on_event](bool ok) { (*self.*on_event)(ok); });
  }

  Received TakeIncoming(bool ok) {
    if (cancelled_) return absl::CancelledError();
    if (!ok) return std::nullopt;
    grpc::ByteBuffer buffer;
    buffer.Swap(&incoming_);
    RETURN_IF_ERROR(CheckRequestSize(buffer.Length(), max_request_size_));
    std::vector<grpc::Slice> slices;
    if (!buffer.Dump(&slices).ok()) return absl::InvalidArgumentError("the request is unreadable");
    std::string bytes;
    bytes.reserve(buffer.Length());
    for (const grpc::Slice& slice : slices) {
      bytes.append(reinterpret_cast<const char*>(slice.begin()), slice.size());
    }
    return Decompress(std::move(bytes), max_request_size_);
  }

  // gRPC takes one write at a time.
  void SendNext() PUZZLED_REQUIRES(mutex_) {
    if (cancelled_) outgoing_.clear();
    if (sending_ || (outgoing_.empty() && !status_)) return;
    sending_ = true;
    if (outgoing_.empty()) {
      stream_.Finish(*status_, Tag(&GrpcStream::OnFinished));
      return;
    }
    const grpc::Slice slice(outgoing_.front());
    const grpc::ByteBuffer buffer(&slice, 1);
    outgoing_.pop_front();
    if (outgoing_.empty() && status_ && status_->ok()) {
      stream_.WriteAndFinish(buffer, {}, *status_, Tag(&GrpcStream::OnFinished));
    } else {
      stream_.Write(buffer, Tag(&GrpcStream::OnWritten));
    }
  }

  void OnRead(bool ok) {
    const MutexLock lock(mutex_);
    read_state_ = ok ? ReadState::kGotRequest : ReadState::kGotEnd;
    changed_.notify_all();
  }

  void OnWritten(bool ok) {
    const MutexLock lock(mutex_);
    sending_ = false;
    if (!ok) cancelled_ = true;
    SendNext();
    changed_.notify_all();
  }

  void OnFinished(bool /*ok*/) {}  // Its tag has kept the stream alive.

  void OnDone(bool /*ok*/) {
    MutexLock lock(mutex_);
    done_ = true;
    if (context_.IsCancelled()) cancelled_ = true;
    changed_.notify_all();
    const std::function<void()> then = std::exchange(on_done_, nullptr);
    lock.Unlock();
    if (then) then();
  }

  const uint64_t max_request_size_;
  grpc::ServerContext context_;
  grpc::ServerAsyncReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer> stream_{&context_};
  grpc::ByteBuffer incoming_;  // gRPC's while a read is under way.
  std::atomic<bool> cancelled_ = false;

  Mutex mutex_;
  std::condition_variable changed_;
  ReadState read_state_ PUZZLED_GUARDED_BY(mutex_) = ReadState::kIdle;
  std::deque<std::string> outgoing_ PUZZLED_GUARDED_BY(mutex_);
  // It stays set once the status has been given to gRPC.
  bool sending_ PUZZLED_GUARDED_BY(mutex_) = false;
  std::optional<grpc::Status> status_ PUZZLED_GUARDED_BY(mutex_);
  absl::Status hang_up_status_ PUZZLED_GUARDED_BY(mutex_);
  bool done_ PUZZLED_GUARDED_BY(mutex_) = false;
  std::function<void()> on_done_ PUZZLED_GUARDED_BY(mutex_);
};

}  // namespace

GrpcService::GrpcService(std::vector<std::string> paths) : paths_(std::move(paths)) {
  // On the wire every method is a stream both ways, and only such a call begins before its request.
  for (int index = 0; const std::string& path : paths_) {
    AddMethod(new grpc::internal::RpcServiceMethod(
        path.c_str(), grpc::internal::RpcMethod::BIDI_STREAMING, /*handler=*/nullptr));
    MarkMethodRaw(index++);
  }
}

void GrpcService::Start(EventLoop& loop, uint64_t max_request_size, OnCall on_call) {
  loop_ = &loop;
  max_request_size_ = max_request_size;
  on_call_ = std::move(on_call);
  for (size_t method = 0; method < paths_.size(); ++method) AwaitCall(method);
}

void GrpcService::AwaitCall(size_t method) {
  const auto stream = std::make_shared<GrpcStream>(max_request_size_);
  void* const tag = EventLoop::Tag([this, method, stream](bool ok) {
    if (!ok) return;  // The server is shutting down.
    AwaitCall(method);
    on_call_(method, stream);
  });
  RequestAsyncBidiStreaming(static_cast<int>(method), stream->Context(), stream->operations(),
                            loop_->queue(), loop_->queue(), tag);
}

}  // namespace puzzled::daemon
