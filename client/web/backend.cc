#include "client/web/backend.h"

#include <grpcpp/channel.h>
#include <grpcpp/generic/generic_stub.h>

#include <utility>

namespace puzzled::client {
namespace {

grpc::ByteBuffer ToBuffer(const std::string& bytes) {
  const grpc::Slice slice(bytes);
  return {&slice, 1};
}

std::string FromBuffer(const grpc::ByteBuffer& buffer) {
  grpc::Slice slice;
  if (!buffer.DumpToSingleSlice(&slice).ok()) return "";
  return {slice.begin(), slice.end()};
}

class GenericCall {
 public:
  GenericCall(const std::shared_ptr<grpc::Channel>& channel, const Backend::Call& call)
      : stub_(channel), call_(call) {
    if (call.timeout) context_.set_deadline(std::chrono::system_clock::now() + *call.timeout);
  }

  CallEnd Run() {
    call_.set_canceller([this] { context_.TryCancel(); });
    if (call_.streams) {
      RunStream();
    } else {
      RunUnary();
    }
    call_.set_canceller(nullptr);
    if (!refusal_.ok()) return {refusal_};
    // If our client had cancelled, nobody would read this. So CANCELLED means that the daemon
    // stopped.
    const bool was_cut_off = status_.error_code() == grpc::StatusCode::CANCELLED;
    const auto code = static_cast<absl::StatusCode>(status_.error_code());
    return {{was_cut_off ? absl::StatusCode::kUnavailable : code, status_.error_message()},
            status_.error_details()};
  }

 private:
  // Its address is the tag of an operation.
  struct Operation {
    bool is_pending = false;

    void* Begin() {
      is_pending = true;
      return this;
    }
  };

  // Returns the operation that has ended, and whether it succeeded.
  std::pair<Operation*, bool> Await() {
    void* tag = nullptr;
    bool ok = false;
    queue_.Next(&tag, &ok);
    auto* const operation = static_cast<Operation*>(tag);
    operation->is_pending = false;
    return {operation, ok};
  }

  void RunUnary() {
    const auto reader =
        stub_.PrepareUnaryCall(&context_, call_.path, ToBuffer(call_.requests.at(0)), &queue_);
    reader->StartCall();
    reader->Finish(&response_, &status_, reading_.Begin());
    Await();
    if (status_.ok()) refusal_ = call_.on_response(FromBuffer(response_));
  }

  // It reads while it writes, or a long replay would stall.
  void RunStream() {
    const auto stream = stub_.PrepareCall(&context_, call_.path, &queue_);
    stream->StartCall(writing_.Begin());
    size_t written = 0;
    for (bool has_started = false; writing_.is_pending || reading_.is_pending; has_started = true) {
      const auto [operation, ok] = Await();
      if (!ok) continue;
      if (operation == &reading_) refusal_ = call_.on_response(FromBuffer(response_));
      if (!refusal_.ok()) {
        context_.TryCancel();
        continue;
      }
      if (operation == &reading_ || !has_started) stream->Read(&response_, reading_.Begin());
      if (operation == &reading_ || written > call_.requests.size()) continue;
      if (written < call_.requests.size()) {
        stream->Write(ToBuffer(call_.requests[written]), writing_.Begin());
      } else {
        stream->WritesDone(writing_.Begin());
      }
      ++written;
    }
    stream->Finish(&status_, reading_.Begin());
    Await();
  }

  grpc::GenericStub stub_;
  const Backend::Call& call_;
  grpc::CompletionQueue queue_;
  grpc::ClientContext context_;
  Operation reading_;
  Operation writing_;
  grpc::ByteBuffer response_;
  grpc::Status status_;
  absl::Status refusal_;  // Of a response.
};

}  // namespace

Backend::Backend(Target target, Connection connection)
    : target_(std::move(target)),
      connection_(std::make_shared<Connection>(std::move(connection))) {}

CallEnd Backend::Make(const Call& call) {
  const std::shared_ptr<Connection> connection = LiveConnection();
  return GenericCall(connection->channel(), call).Run();
}

// gRPC would connect again by itself, but only after a pause that grows to minutes.
std::shared_ptr<Connection> Backend::LiveConnection() {
  constexpr auto kLeastPause = std::chrono::milliseconds(250);
  const MutexLock lock(mutex_);
  if (Clock::now() - opened_ > kLeastPause && connection_->IsLost()) {
    opened_ = Clock::now();
    absl::StatusOr<Connection> fresh = Connection::Open(target_);
    if (fresh.ok()) connection_ = std::make_shared<Connection>(*std::move(fresh));
  }
  return connection_;
}

}  // namespace puzzled::client
