#include "client/watchdog.h"

#include <grpcpp/channel.h>
#include <grpcpp/generic/generic_stub.h>

#include <utility>

namespace puzzled::client {
namespace {

constexpr auto kInterval = std::chrono::milliseconds(500);

}  // namespace

Watchdog::Watch::Watch(Watchdog& watchdog, grpc::ClientContext& context,
                       std::shared_ptr<grpc::Channel> channel)
    : watchdog_(watchdog) {
  const std::lock_guard lock(watchdog_.mutex_);
  call_ = watchdog_.calls_.insert(watchdog_.calls_.end(), {context, std::move(channel)});
}

Watchdog::Watch::~Watch() {
  const std::lock_guard lock(watchdog_.mutex_);
  watchdog_.calls_.erase(call_);
}

bool Watchdog::Watch::found_frozen() const {
  const std::lock_guard lock(watchdog_.mutex_);
  return call_->cancelled;
}

Watchdog::Watchdog(Duration patience) : patience_(patience) {
  if (patience == Duration()) return;
  thread_ = std::jthread([this](const std::stop_token& stop) { Run(stop); });
}

void Watchdog::Run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (!stopped_.wait_for(lock, stop, kInterval, [&] { return stop.stop_requested(); })) {
    if (calls_.empty() || Clock::now() - calls_.front().start < kInterval / 2) continue;
    const std::shared_ptr<grpc::Channel> channel = calls_.front().channel;
    lock.unlock();
    // Twice, since the first may have timed out while this process itself was stopped.
    bool frozen = true;
    for (int tries = 0; tries < 2 && frozen; ++tries) frozen = !Answers(channel, stop);
    lock.lock();
    for (Call& call : calls_) {
      if (!frozen || call.channel != channel) continue;
      call.cancelled = true;
      call.context.TryCancel();
    }
  }
}

// Any answer will do, and so will a connection that fails: the calls then end by themselves.
bool Watchdog::Answers(const std::shared_ptr<grpc::Channel>& channel,
                       const std::stop_token& stop) const {
  grpc::CompletionQueue queue;
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + patience_ / 2);
  const std::stop_callback cancel(stop, [&] { context.TryCancel(); });
  const grpc::Slice empty;
  const auto call = grpc::GenericStub(channel).PrepareUnaryCall(
      &context, "/grpc.health.v1.Health/Check", grpc::ByteBuffer(&empty, 1), &queue);
  call->StartCall();
  grpc::ByteBuffer response;
  grpc::Status status;
  call->Finish(&response, &status, /*tag=*/&status);
  void* tag = nullptr;
  bool ok = false;
  queue.Next(&tag, &ok);
  return status.error_code() != grpc::DEADLINE_EXCEEDED;
}

}  // namespace puzzled::client
