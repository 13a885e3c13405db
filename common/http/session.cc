#include "common/http/session.h"

#include <algorithm>
#include <boost/asio/dispatch.hpp>
#include <boost/asio/post.hpp>
#include <memory>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/http/message.h"

namespace puzzled::http {
namespace {

constexpr size_t kMinReadBytes = 2 << 10;
constexpr size_t kMaxReadBytes = 64 << 10;

// A request that has grown by this much counts as having just begun to wait.
constexpr uint64_t kProgress = 64 << 10;

constexpr int kClientClosedRequest = 499;

absl::Status NoRoom() {
  return absl::UnavailableError("too many large requests are being answered at once");
}

std::string PeerOf(const asio::ip::tcp::socket& socket) {
  beast::error_code ignored;
  const asio::ip::tcp::endpoint peer = socket.remote_endpoint(ignored);
  const std::string host = peer.address().to_string();
  return absl::StrCat(peer.address().is_v6() ? "[" + host + "]" : host, ":", peer.port());
}

class Session;

// Passes the response to its session, on the server's thread.
class SessionExchange final : public Message {
 public:
  SessionExchange(std::weak_ptr<Session> session, const Site& site)
      : Message(site.options.max_body),
        share(site.crowd),
        session_(std::move(session)),
        site_(site) {}

  absl::Status Enlarge(uint64_t bytes) override;
  void OnHangUp(std::function<void()> callback) override;

  // It lasts for as long as the handler holds the request, even if the client has gone.
  Crowd::Share share;

 private:
  void Send(std::string bytes, std::function<void()> then) override;

  const std::weak_ptr<Session> session_;
  const Site& site_;
};

// One connection. It reads a request, has it answered, and begins again.
class Session final : public Crowd::Member, public std::enable_shared_from_this<Session> {
 public:
  Session(asio::ip::tcp::socket socket, const Site& site)
      : site_(site), peer_(PeerOf(socket)), wire_(std::move(socket), site.tls) {}

  void Start() {
    self_ = shared_from_this();
    AwaitClient(/*holds_memory=*/false);
    wire_.Handshake([this, self = self_](beast::error_code error) {
      if (!Failed(error)) BeginRequest();
    });
  }

  void CutOff(Cut why) override {
    if (stage_ == Stage::kReading && exchange_ != nullptr) exchange_->share.Set(0);
    site_.handler.OnCut(why);
    Close();
  }

  void CloseIfIdle() override {
    if (stage_ == Stage::kReading && exchange_ == nullptr) Close();
  }

  void Write(std::string bytes, std::function<void()> then) {
    if (stage_ == Stage::kClosed) return;
    unsent_ = std::move(bytes);
    CountBuffers();
    site_.crowd.MakeRoom(*this, buffers_);
    AwaitClient(/*holds_memory=*/true);
    wire_.Write(asio::buffer(unsent_), [this, self = self_, then = std::move(then)](
                                           beast::error_code error, size_t /*bytes*/) {
      if (Failed(error)) return;
      std::string().swap(unsent_);
      CountBuffers();
      site_.crowd.EndWait(*this);
      if (then) {
        then();
      } else {
        EndResponse();
      }
    });
  }

  void WatchForHangUp(std::function<void()> callback) {
    if (stage_ == Stage::kClosed) {
      callback();
      return;
    }
    on_hang_up_ = std::move(callback);
    ReadAhead();
  }

 private:
  enum class Stage { kReading, kAnswering, kAnswered, kLingering, kClosed };

  void AwaitClient(bool holds_memory) {
    wire_.SetTimeout(site_.options.max_client_wait);
    site_.crowd.BeginWait(*this, holds_memory);
  }

  // Closes the connection at an error. Returns whether it is closed.
  bool Failed(beast::error_code error) {
    if (stage_ == Stage::kClosed) return true;
    if (error == beast::error::timeout && exchange_ != nullptr) site_.handler.OnCut(Cut::kTooSlow);
    if (error) Close();
    return stage_ == Stage::kClosed;
  }

  void CountBuffers() { buffers_.Set(unread_.capacity() + unsent_.size()); }

  void Receive(size_t bytes, void (Session::*then)(beast::error_code)) {
    const auto room = unread_.prepare(bytes);
    if (exchange_ != nullptr) CountBuffers();
    wire_.ReadSome(room, [this, self = self_, then](beast::error_code error, size_t received) {
      unread_.commit(received);
      (this->*then)(error);
    });
  }

  void BeginRequest() {
    stage_ = Stage::kReading;
    if (unread_.capacity() > kMinReadBytes) unread_.shrink_to_fit();
    buffers_.Set(0);
    AwaitClient(/*holds_memory=*/false);
    if (unread_.size() == 0) {
      Receive(kMinReadBytes, &Session::OnRequestBytes);
      return;
    }
    // Not at once, or a row of pipelined requests would keep the other connections waiting.
    asio::post(site_.events, [this, self = self_] { OnRequestBytes({}); });
  }

  void OnRequestBytes(beast::error_code error) {
    if (Failed(error)) return;
    if (exchange_ == nullptr) {
      exchange_ = std::make_shared<SessionExchange>(weak_from_this(), site_);
      began_ = Clock::now();
      received_at_progress_ = 0;
      site_.crowd.BeginWait(*this, /*holds_memory=*/true);
    }
    const bool had_headers = exchange_->has_headers();
    const bool needs_more = exchange_->Parse(unread_);
    CountRequest();
    if (exchange_->is_complete()) {
      Answer();
    } else if (needs_more) {
      // One that has sent little is given little room.
      Receive(std::clamp<size_t>(exchange_->bytes_received(), kMinReadBytes, kMaxReadBytes),
              &Session::OnRequestBytes);
    } else if (!had_headers && exchange_->expects_continue()) {
      Write("HTTP/1.1 100 Continue\r\n\r\n", [this] { BeginBody(); });
    } else {
      BeginBody();
    }
  }

  void BeginBody() {
    AwaitClient(/*holds_memory=*/true);
    OnRequestBytes({});
  }

  void CountRequest() {
    exchange_->share.Set(exchange_->memory());
    if (!site_.crowd.MakeRoom(*this, exchange_->share)) {
      exchange_->Fail(NoRoom());
      exchange_->share.Set(exchange_->memory());
    }
    if (exchange_->bytes_received() < received_at_progress_ + kProgress) return;
    received_at_progress_ = exchange_->bytes_received();
    site_.crowd.BeginWait(*this, /*holds_memory=*/true);
  }

  void Answer() {
    stage_ = Stage::kAnswering;
    site_.crowd.EndWait(*this);
    if (site_.crowd.is_draining()) exchange_->MakeLast();
    if (!exchange_->RefuseBadHeaders()) site_.handler.Answer(std::shared_ptr<Exchange>(exchange_));
  }

  // Only a read shows that the client has gone. What it brings is the start of the next request.
  void ReadAhead() {
    if (stage_ != Stage::kAnswering || unread_.size() > Message::kMaxHeaderBytes) return;
    is_reading_ahead_ = true;
    wire_.ClearTimeout();
    Receive(kMinReadBytes, &Session::OnBytesAhead);
  }

  void OnBytesAhead(beast::error_code error) {
    is_reading_ahead_ = false;
    if (error != asio::error::operation_aborted && Failed(error)) return;
    if (stage_ == Stage::kAnswered) {
      GoOn();
    } else {
      ReadAhead();
    }
  }

  void EndResponse() {
    keeps_connection_ = exchange_->keeps_connection();
    EndExchange(exchange_->status());
    stage_ = Stage::kAnswered;
    if (!is_reading_ahead_) {
      GoOn();
      return;
    }
    AwaitClient(/*holds_memory=*/false);
    wire_.Cancel();
  }

  void EndExchange(int status) {
    site_.handler.OnEnd({*exchange_, peer_, status, Clock::now() - began_});
    on_hang_up_ = nullptr;
    exchange_ = nullptr;
  }

  void GoOn() {
    if (keeps_connection_ && !site_.crowd.is_draining()) {
      BeginRequest();
      return;
    }
    // To close with bytes unread would reset the connection, and might lose the response.
    stage_ = Stage::kLingering;
    site_.crowd.BeginWait(*this, /*holds_memory=*/true);
    wire_.SetTimeout(std::min<Duration>(site_.options.max_client_wait, std::chrono::seconds(2)));
    wire_.EndOutput([this, self = self_](beast::error_code error) { DropInput(error); });
  }

  void DropInput(beast::error_code error) {
    if (Failed(error)) return;
    unread_.clear();
    Receive(std::max(unread_.capacity(), kMinReadBytes), &Session::DropInput);
  }

  void Close() {
    const Stage stage = std::exchange(stage_, Stage::kClosed);
    const std::shared_ptr<Session> last = std::move(self_);
    wire_.Close();
    buffers_.Set(0);
    site_.crowd.Leave(*this);
    if (stage != Stage::kAnswering) return;
    if (on_hang_up_) on_hang_up_();
    EndExchange(kClientClosedRequest);
  }

  const Site& site_;
  const std::string peer_;
  Wire wire_;
  std::shared_ptr<Session> self_;  // Until it closes. Each operation under way holds it too.
  Stage stage_ = Stage::kReading;
  beast::flat_buffer unread_;
  std::string unsent_;
  Crowd::Share buffers_{site_.crowd};  // Those two, unless the connection is idle.

  std::shared_ptr<SessionExchange> exchange_;  // From a request's first byte.
  Clock::time_point began_;
  uint64_t received_at_progress_ = 0;
  std::function<void()> on_hang_up_;
  bool is_reading_ahead_ = false;
  bool keeps_connection_ = true;
};

absl::Status SessionExchange::Enlarge(uint64_t bytes) {
  if (absl::Status size = CheckSize(bytes); !size.ok()) return size;
  share.Set(share.bytes() + bytes);
  if (site_.crowd.MakeRoom(*session_.lock(), share)) return absl::OkStatus();
  share.Set(share.bytes() - bytes);
  return NoRoom();
}

void SessionExchange::OnHangUp(std::function<void()> callback) {
  asio::dispatch(site_.events, [weak = session_, callback = std::move(callback)]() mutable {
    if (const std::shared_ptr<Session> session = weak.lock()) {
      session->WatchForHangUp(std::move(callback));
    } else {
      callback();
    }
  });
}

void SessionExchange::Send(std::string bytes, std::function<void()> then) {
  asio::dispatch(site_.events,
                 [weak = session_, bytes = std::move(bytes), then = std::move(then)]() mutable {
                   if (const std::shared_ptr<Session> session = weak.lock()) {
                     session->Write(std::move(bytes), std::move(then));
                   }
                 });
}

}  // namespace

void StartSession(asio::ip::tcp::socket socket, const Site& site) {
  std::make_shared<Session>(std::move(socket), site)->Start();
}

}  // namespace puzzled::http
