#include "client/watchdog.h"

#include <grpcpp/channel.h>
#include <grpcpp/generic/generic_stub.h>

#include <set>
#include <utility>

namespace puzzled::client {
namespace {

constexpr auto kInterval = std::chrono::milliseconds(500);

}  // namespace

Watchdog::Watch::Watch(Watchdog& watchdog, grpc::ClientContext& context) : watchdog_(watchdog) {
  const MutexLock lock(watchdog_.mutex_);
  call_ = watchdog_.calls_.insert(watchdog_.calls_.end(), Call{context});
}

Watchdog::Watch::~Watch() {
  const MutexLock lock(watchdog_.mutex_);
  watchdog_.calls_.erase(call_);
}

void Watchdog::Watch::NoteResponse() const {
  const MutexLock lock(watchdog_.mutex_);
  call_->last_heard = Clock::now();
}

bool Watchdog::Watch::found_frozen() const {
  const MutexLock lock(watchdog_.mutex_);
  return call_->cancelled;
}

Watchdog::Watchdog(Duration timeout, ChannelToPeer channel_to_peer)
    : timeout_(timeout), channel_to_peer_(std::move(channel_to_peer)) {
  if (timeout == Duration()) return;
  thread_ = std::jthread([this](const std::stop_token& stop) { Run(stop); });
}

void Watchdog::Run(const std::stop_token& stop) {
  MutexLock lock(mutex_);
  while (
      !stopped_.wait_for(lock.native(), stop, kInterval, [&] { return stop.stop_requested(); })) {
    const Clock::time_point asked = Clock::now();
    const auto is_silent = [&](const Call& call) {
      return asked - call.last_heard > kInterval / 2;
    };
    std::set<std::string> peers;
    for (const Call& call : calls_) {
      if (is_silent(call)) peers.insert(call.context.peer());
    }
    lock.Unlock();
    std::erase_if(peers, [&](const std::string& peer) { return !IsFrozen(peer, stop); });
    lock.Lock();
    for (Call& call : calls_) {
      if (!is_silent(call) || !peers.contains(call.context.peer())) continue;
      call.cancelled = true;
      call.context.TryCancel();
    }
  }
}

bool Watchdog::IsFrozen(const std::string& peer, const std::stop_token& stop) {
  std::shared_ptr<grpc::Channel>& channel = channels_[peer];
  if (channel == nullptr) channel = channel_to_peer_(peer);
  // Twice, since the first may have timed out while this process itself was stopped.
  for (int tries = 0; tries < 2; ++tries) {
    if (channel == nullptr || Answers(channel, stop)) return false;
  }
  return true;
}

// Any answer will do, and so will a connection that fails: the calls then end by themselves.
bool Watchdog::Answers(const std::shared_ptr<grpc::Channel>& channel,
                       const std::stop_token& stop) const {
  grpc::CompletionQueue queue;
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + timeout_ / 2);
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
