// HTTP/1.1, as Boost.Beast parses and writes it.

#include "client/web/http_connection.h"

#include <array>
#include <atomic>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/chunk_encode.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <string>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace puzzled::client {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;

constexpr uint32_t kLargestHeaders = 32 << 10;
constexpr uint64_t kLargestBody = 40 << 20;  // The most that a daemon can take, as JSON.
constexpr uint64_t kAllBodies = 128 << 20;
constexpr size_t kSmallBody = 64 << 10;  // One of these is taken even when the room is used up.

std::atomic<uint64_t> bytes_of_bodies = 0;

absl::string_view FromBeast(beast::string_view text) { return {text.data(), text.size()}; }
beast::string_view ToBeast(absl::string_view text) { return {text.data(), text.size()}; }

class HttpExchange final : public Exchange {
 public:
  // `unread` has what came after the last request.
  HttpExchange(Wire& wire, beast::flat_buffer& unread, SocketWatch::Entry& entry, Duration wait)
      : wire_(wire), unread_(unread), entry_(entry), wait_(wait) {
    parser_.header_limit(kLargestHeaders);
    parser_.body_limit(std::numeric_limits<uint64_t>::max());  // ReadBody says why it refuses.
  }
  HttpExchange(const HttpExchange&) = delete;
  HttpExchange& operator=(const HttpExchange&) = delete;
  ~HttpExchange() { bytes_of_bodies -= charged_; }

  // False if there is no request to answer.
  bool ReadHeaders() {
    entry_.SetDeadline(Clock::now() + wait_);
    beast::error_code error;
    while (!error && !parser_.is_header_done()) error = ReadSome();
    entry_.ClearDeadline();
    if (error && error != http::error::end_of_stream) {
      Respond(error == http::error::header_limit ? 431 : 400, "text/plain", error.message() + "\n");
    }
    return !error;
  }

  bool can_go_on() const { return is_sound_ && parser_.is_done() && parser_.keep_alive(); }

  absl::string_view method() const override { return FromBeast(parser_.get().method_string()); }

  absl::string_view path() const override {
    const absl::string_view target = FromBeast(parser_.get().target());
    return target.substr(0, target.find('?'));
  }

  absl::string_view Header(absl::string_view name) const override {
    return FromBeast(parser_.get()[ToBeast(name)]);
  }

  absl::StatusOr<absl::string_view> ReadBody() override {
    const std::string& body = parser_.get().body();
    const uint64_t promised = parser_.content_length().value_or(0);
    if (promised <= kLargestBody && absl::EqualsIgnoreCase(Header("Expect"), "100-continue")) {
      Write("HTTP/1.1 100 Continue\r\n\r\n");
    }
    entry_.SetDeadline(Clock::now() + wait_);
    absl::Status status = Charge(promised);
    while (status.ok() && !parser_.is_done()) {
      const beast::error_code error = ReadSome();
      status = error ? absl::InvalidArgumentError("the request's body: " + error.message())
                     : Charge(body.size());
    }
    entry_.ClearDeadline();
    if (!status.ok()) return status;
    return absl::string_view(body);
  }

  void SetHeader(absl::string_view name, absl::string_view value) override {
    headers_.set(ToBeast(name), ToBeast(value));
  }

  void Respond(int status, absl::string_view type, absl::string_view body) override {
    if (status != 204) headers_.set(http::field::content_length, std::to_string(body.size()));
    Write(absl::StrCat(Begin(status, type), method() == "HEAD" ? "" : body));
  }

  bool SendPart(absl::string_view type, absl::string_view part) override {
    return Write(Framed(type, part));
  }

  void SendLastPart(absl::string_view type, absl::string_view part) override {
    const std::string framed = Framed(type, part);
    Write(takes_chunks() ? framed + beast::buffers_to_string(http::make_chunk_last()) : framed);
  }

  bool has_begun() const override { return has_begun_; }
  void OnHangUp(std::function<void()> callback) override { entry_.OnHangUp(std::move(callback)); }

 private:
  bool takes_chunks() const { return parser_.get().version() >= 11; }

  beast::error_code ReadSome() {
    while (true) {
      beast::error_code error = http::error::need_more;
      if (unread_.size() > 0) unread_.consume(parser_.put(unread_.data(), error));
      if (error != http::error::need_more) return error;
      // Only the line that begins or ends a chunk can be left over for so long.
      if (unread_.size() > kLargestHeaders) return http::error::header_limit;
      const auto room = unread_.prepare(kSmallBody);
      const size_t count = wire_.Read(room.data(), room.size());
      if (count == 0) return http::error::end_of_stream;
      unread_.commit(count);
    }
  }

  absl::Status Charge(uint64_t bytes) {
    if (bytes > kLargestBody) {
      return absl::ResourceExhaustedError(
          absl::StrCat("the request is larger than ", FormatSize(kLargestBody)));
    }
    if (bytes <= std::max<uint64_t>(charged_, kSmallBody)) return absl::OkStatus();
    const uint64_t more = bytes - std::exchange(charged_, bytes);
    if (bytes_of_bodies.fetch_add(more) + more <= kAllBodies) return absl::OkStatus();
    return absl::UnavailableError("too many large requests are arriving at once");
  }

  // The response's headers, as text.
  std::string Begin(int status, absl::string_view type) {
    has_begun_ = true;
    if (!type.empty()) SetHeader("Content-Type", type);
    SetHeader("Connection", can_go_on() ? "keep-alive" : "close");
    return beast::buffers_to_string(http::fields::writer(headers_, 11, status).get());
  }

  std::string Framed(absl::string_view type, absl::string_view part) {
    std::string framed;
    if (!has_begun_) {
      if (takes_chunks()) SetHeader("Transfer-Encoding", "chunked");
      is_sound_ &= takes_chunks();  // Otherwise the end of the connection is that of the body.
      framed = Begin(200, type);
    }
    if (!takes_chunks() || part.empty()) return absl::StrCat(framed, part);
    return framed + beast::buffers_to_string(
                        http::make_chunk(boost::asio::const_buffer(part.data(), part.size())));
  }

  bool Write(absl::string_view bytes) {
    entry_.SetDeadline(Clock::now() + wait_);
    const bool written = wire_.Write(bytes);
    entry_.ClearDeadline();
    is_sound_ &= written;
    return written;
  }

  Wire& wire_;
  beast::flat_buffer& unread_;
  SocketWatch::Entry& entry_;
  const Duration wait_;
  http::request_parser<http::string_body> parser_;
  http::fields headers_;  // Of the response.
  uint64_t charged_ = 0;  // To `bytes_of_bodies`.
  bool has_begun_ = false;
  bool is_sound_ = true;
};

}  // namespace

void ServeConnection(Wire& wire, SocketWatch::Entry& entry, Duration max_client_wait,
                     const std::function<void(Exchange&)>& answer) {
  beast::flat_buffer unread;
  for (bool goes_on = true; goes_on;) {
    HttpExchange exchange(wire, unread, entry, max_client_wait);
    goes_on = exchange.ReadHeaders();
    if (goes_on) answer(exchange);
    goes_on = goes_on && exchange.can_go_on();
  }
  // To close with bytes unread would reset the connection, and might lose the last response.
  entry.SetDeadline(Clock::now() + std::min<Duration>(max_client_wait, std::chrono::seconds(2)));
  wire.EndOutput();
  std::array<char, 4096> dropped;
  while (wire.Read(dropped.data(), dropped.size()) > 0) {
  }
}

}  // namespace puzzled::client
