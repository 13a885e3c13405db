#include "client/web/backend.h"

#include <grpcpp/alarm.h>
#include <grpcpp/channel.h>
#include <grpcpp/generic/generic_stub.h>

#include <array>
#include <thread>
#include <utility>

#include "absl/strings/match.h"
#include "common/overload.h"

namespace puzzled::client {
namespace {

// The tag of an operation: what to do when it has ended, given whether it succeeded.
using Completion = std::function<void(bool ok)>;

void* Tag(Completion completion) { return new Completion(std::move(completion)); }

void RunCompletions(grpc::CompletionQueue& queue) {
  void* tag = nullptr;
  bool ok = false;
  while (queue.Next(&tag, &ok)) {
    const std::unique_ptr<Completion> completion(static_cast<Completion*>(tag));
    (*completion)(ok);
  }
}

grpc::ByteBuffer ToBuffer(const std::string& bytes) {
  const grpc::Slice slice(bytes);
  return {&slice, 1};
}

std::string TakeBytes(grpc::ByteBuffer& buffer) {
  grpc::Slice slice;
  const bool has_bytes = buffer.DumpToSingleSlice(&slice).ok();
  buffer.Clear();
  return has_bytes ? std::string(slice.begin(), slice.end()) : "";
}

// One try at a call. The operations that are under way keep it.
struct Attempt {
  std::shared_ptr<Connection> connection;
  grpc::ClientContext context;
  std::unique_ptr<grpc::GenericClientAsyncResponseReader> unary;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream;
  grpc::ByteBuffer response;
  grpc::Status status;
};

}  // namespace

// A call, through all its attempts.
class Backend::Attempts : public std::enable_shared_from_this<Attempts> {
 public:
  Attempts(Backend& backend, Call call) : backend_(backend), call_(std::move(call)) {
    for (const std::string& request : call_.requests) requests_.push_back(ToBuffer(request));
    call_.requests.clear();
    if (call_.timeout) deadline_ = std::chrono::system_clock::now() + *call_.timeout;
  }

  void Try() {
    const auto attempt = std::make_shared<Attempt>();
    attempt->connection = backend_.LiveConnection();
    if (deadline_) attempt->context.set_deadline(*deadline_);
    {
      const MutexLock lock(mutex_);
      if (is_cancelled_) return;
      latest_ = attempt;
    }
    grpc::GenericStub stub(attempt->connection->channel());
    if (call_.streams) {
      StartStream(stub, attempt);
    } else {
      StartUnary(stub, attempt);
    }
  }

  void Cancel() {
    const MutexLock lock(mutex_);
    is_cancelled_ = true;
    if (const std::shared_ptr<Attempt> attempt = latest_.lock()) attempt->context.TryCancel();
  }

 private:
  using AttemptPointer = std::shared_ptr<Attempt>;

  void* Then(void (Attempts::*next)(const AttemptPointer&, bool ok),
             const AttemptPointer& attempt) {
    return Tag(std::bind_front(next, shared_from_this(), attempt));
  }

  void StartUnary(grpc::GenericStub& stub, const AttemptPointer& attempt) {
    attempt->unary = stub.PrepareUnaryCall(&attempt->context, call_.path, requests_.at(0),
                                           backend_.queue_.get());
    attempt->unary->StartCall();
    attempt->unary->Finish(&attempt->response, &attempt->status, Then(&Attempts::OnEnd, attempt));
  }

  void StartStream(grpc::GenericStub& stub, const AttemptPointer& attempt) {
    attempt->stream = stub.PrepareCall(&attempt->context, call_.path, backend_.queue_.get());
    attempt->stream->StartCall(Then(&Attempts::OnStart, attempt));
  }

  // It reads while it writes, or a long replay would stall.
  void OnStart(const AttemptPointer& attempt, bool ok) {
    if (ok) WriteFrom(0, attempt);
    Read(attempt);
  }

  void WriteFrom(size_t index, const AttemptPointer& attempt) {
    if (index == requests_.size()) {
      attempt->stream->WritesDone(Tag([attempt](bool /*ok*/) {}));
      return;
    }
    attempt->stream->Write(requests_[index],
                           Tag([self = shared_from_this(), index, attempt](bool ok) {
                             if (ok) self->WriteFrom(index + 1, attempt);
                           }));
  }

  void Read(const AttemptPointer& attempt) {
    attempt->stream->Read(&attempt->response, Then(&Attempts::OnRead, attempt));
  }

  void OnRead(const AttemptPointer& attempt, bool ok) {
    if (!ok) {
      attempt->stream->Finish(&attempt->status, Then(&Attempts::OnEnd, attempt));
      return;
    }
    std::string response = TakeBytes(attempt->response);
    has_answered_ = has_answered_ || !call_.is_progress(response);
    call_.on_response(std::move(response),
                      [self = shared_from_this(), attempt] { self->Read(attempt); });
  }

  void OnEnd(const AttemptPointer& attempt, bool /*ok*/) {
    const grpc::Status& status = attempt->status;
    if (status.ok() && !call_.streams) {
      call_.on_response(TakeBytes(attempt->response), [] {});
      return;
    }
    // If our client had cancelled, nobody would read this. So CANCELLED means that the daemon
    // stopped.
    const bool was_cut_off = status.error_code() == grpc::StatusCode::CANCELLED;
    const auto code = static_cast<absl::StatusCode>(status.error_code());
    const absl::Status end(was_cut_off ? absl::StatusCode::kUnavailable : code,
                           status.error_message());
    if (!TryAgainAfter(end)) call_.on_end({end, status.error_details()});
  }

  bool TryAgainAfter(const absl::Status& failure) {
    using std::chrono::milliseconds;
    // The last is long enough for a new connection.
    static constexpr std::array kPauses = {milliseconds(0), milliseconds(20), milliseconds(300)};
    const size_t retries = absl::StrContains(failure.message(), kOverloaded) ? 1 : kPauses.size();
    if (!absl::IsUnavailable(failure) || has_answered_ || failures_ >= retries) return false;
    const auto alarm = std::make_shared<grpc::Alarm>();
    alarm->Set(backend_.queue_.get(), std::chrono::system_clock::now() + kPauses[failures_],
               Tag([self = shared_from_this(), alarm](bool /*ok*/) { self->Try(); }));
    ++failures_;
    return true;
  }

  Backend& backend_;
  Call call_;
  std::vector<grpc::ByteBuffer> requests_;
  std::optional<std::chrono::system_clock::time_point> deadline_;

  // These two are for the backend's thread.
  size_t failures_ = 0;
  bool has_answered_ = false;

  Mutex mutex_;
  std::weak_ptr<Attempt> latest_ PUZZLED_GUARDED_BY(mutex_);
  bool is_cancelled_ PUZZLED_GUARDED_BY(mutex_) = false;
};

Backend::Backend(Target target, Connection connection)
    : target_(std::move(target)),
      queue_(std::make_unique<grpc::CompletionQueue>()),
      connection_(std::make_shared<Connection>(std::move(connection))) {
  std::thread([this] { RunCompletions(*queue_); }).detach();
}

Backend::~Backend() = default;

std::function<void()> Backend::Start(Call call) {
  const auto attempts = std::make_shared<Attempts>(*this, std::move(call));
  attempts->Try();
  return [weak = std::weak_ptr(attempts)] {
    if (const std::shared_ptr<Attempts> live = weak.lock()) live->Cancel();
  };
}

// Behind a proxy, only a new connection reaches another replica.
std::shared_ptr<Connection> Backend::LiveConnection() {
  constexpr auto kMinPause = std::chrono::milliseconds(250);
  const MutexLock lock(mutex_);
  if (Clock::now() - opened_ > kMinPause && connection_->IsLost()) {
    opened_ = Clock::now();
    absl::StatusOr<Connection> fresh = Connection::Open(target_);
    if (fresh.ok()) connection_ = std::make_shared<Connection>(*std::move(fresh));
  }
  return connection_;
}

}  // namespace puzzled::client
