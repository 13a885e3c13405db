#include "daemon/rpc/health.h"

#include <utility>

#include "daemon/report/errors.h"
#include "daemon/rpc/error_details.h"
#include "daemon/rpc/request_bytes.h"
#include "grpc/health/v1/health.pb.h"

namespace puzzled::daemon {
namespace {

using grpc::health::v1::HealthCheckRequest;
using grpc::health::v1::HealthCheckResponse;

constexpr size_t kMaxWatchers = 16'384;
constexpr size_t kMaxHealthRequestBytes = 1024;

std::string ResponseWith(int status) {
  HealthCheckResponse response;
  response.set_status(static_cast<HealthCheckResponse::ServingStatus>(status));
  return response.SerializeAsString();
}

absl::StatusOr<std::string> ServiceIn(const Stream::Received& received) {
  if (!received.ok()) return received.status();
  const std::optional<std::string>& bytes = *received;
  HealthCheckRequest request;
  if (!bytes || bytes->size() > kMaxHealthRequestBytes || !request.ParseFromString(*bytes)) {
    return MalformedRequest();
  }
  return request.service();
}

}  // namespace

void Health::Set(const std::string& service, bool serving) {
  const MutexLock lock(mutex_);
  serving_[service] = serving;
}

void Health::Shutdown() {
  const MutexLock lock(mutex_);
  shut_down_ = true;
  for (Watcher& watcher : watchers_) Update(watcher);
}

void Health::Begin(const std::shared_ptr<Stream>& stream, bool watches) {
  clients_.ReadThen(stream, /*is_brief=*/true, [this, stream, watches](const auto& request) {
    Answer(stream, request, watches);
  });
}

void Health::Answer(const std::shared_ptr<Stream>& stream, const Stream::Received& request,
                    bool watches) {
  const absl::StatusOr<std::string> service = ServiceIn(request);
  const auto refuse = [&](const absl::Status& error) {
    clients_.Finish(stream, CloseWith(error, /*build=*/nullptr));
  };
  const MutexLock lock(mutex_);
  if (!service.ok()) {
    refuse(service.status());
  } else if (watches && watchers_.size() == kMaxWatchers) {
    refuse(Overloaded("too many calls are watching the daemon's health"));
  } else if (watches) {
    Update(watchers_.emplace_back(Watcher{stream, *service}));
  } else if (!serving_.contains(*service)) {
    refuse(absl::NotFoundError("no service or solver has that name"));
  } else {
    clients_.Finish(stream, {.responses = {ResponseWith(StatusOf(*service))}});
  }
}

void Health::Sweep() {
  const MutexLock lock(mutex_);
  watchers_.remove_if([](const Watcher& watcher) { return watcher.stream->cancelled(); });
  for (Watcher& watcher : watchers_) Update(watcher);
}

int Health::StatusOf(const std::string& service) const {
  const auto found = serving_.find(service);
  if (found == serving_.end()) return HealthCheckResponse::SERVICE_UNKNOWN;
  const bool serving = found->second && !shut_down_;
  return serving ? HealthCheckResponse::SERVING : HealthCheckResponse::NOT_SERVING;
}

void Health::Update(Watcher& watcher) const {
  const int status = StatusOf(watcher.service);
  if (status == watcher.last_sent || watcher.sending->exchange(true)) return;
  watcher.last_sent = status;
  clients_.WriteThen(watcher.stream, ResponseWith(status),
                     [sending = watcher.sending] { *sending = false; });
}

}  // namespace puzzled::daemon
