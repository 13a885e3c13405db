#include "common/http/message.h"

#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/http/chunk_encode.hpp>
#include <limits>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace puzzled::http {
namespace {

using boost::beast::buffers_to_string;
using ParseError = boost::beast::http::error;
using Field = boost::beast::http::field;

absl::string_view FromBeast(boost::beast::string_view text) { return {text.data(), text.size()}; }
boost::beast::string_view ToBeast(absl::string_view text) { return {text.data(), text.size()}; }

}  // namespace

Message::Message(uint64_t max_body) : max_body_(max_body) {
  parser_.header_limit(kMaxHeaderBytes);
  parser_.body_limit(std::numeric_limits<uint64_t>::max());  // CheckSize says why it refuses.
}

bool Message::Parse(boost::beast::flat_buffer& unread) {
  const bool had_headers = has_headers();
  while (!is_complete() && has_headers() == had_headers) {
    boost::beast::error_code error = ParseError::need_more;
    const size_t used = unread.size() > 0 ? parser_.put(unread.data(), error) : 0;
    unread.consume(used);
    if (!had_headers) header_bytes_ += used;
    // Beast limits each part of the headers, and no line that begins or ends a chunk.
    const uint64_t unparsed = error == ParseError::need_more ? unread.size() : 0;
    if (unparsed + (had_headers ? 0 : header_bytes_) > kMaxHeaderBytes) {
      error = ParseError::header_limit;
    }
    if (error == ParseError::need_more) return true;
    if (!error) {
      fault_ = CheckSize(parser_.get().body().size());
    } else if (had_headers) {
      Fail(absl::InvalidArgumentError("the request's body: " + error.message()));
    } else {
      Refuse(error == ParseError::header_limit ? 431 : 400, error.message());
    }
  }
  if (!had_headers && fault_.ok()) CheckHeaders();
  return false;
}

// Beast would take a body in an unknown coding for none, and so read it as the next request.
void Message::CheckHeaders() {
  const size_t codings = parser_.get().count(Field::transfer_encoding);
  const bool is_chunked = absl::EqualsIgnoreCase(Header("Transfer-Encoding"), "chunked");
  if (codings > 1 || (codings == 1 && !is_chunked)) {
    Refuse(501, "the only Transfer-Encoding is chunked");
  } else if (codings == 1 && (!takes_chunks() || parser_.get().count(Field::content_length) > 0)) {
    Refuse(400, "a chunked body needs HTTP/1.1, and no Content-Length");
  } else {
    const uint64_t length = parser_.content_length().value_or(0);
    fault_ = CheckSize(length);
    // The body grows as it arrives, by doubling, and need not pass its end.
    parser_.get().body().max_size(is_chunked ? max_body_ + (1 << 20) : length);
  }
}

absl::Status Message::CheckSize(uint64_t body_bytes) const {
  if (body_bytes <= max_body_) return absl::OkStatus();
  return TooLarge(max_body_);
}

void Message::Refuse(int status, absl::string_view why) {
  refusal_ = status;
  Fail(absl::InvalidArgumentError(why));
}

void Message::Fail(absl::Status why) {
  fault_ = std::move(why);
  if (!has_headers() && refusal_ == 0) refusal_ = 503;
  parser_.get().body().clear();
  parser_.get().body().shrink_to_fit();
}

bool Message::RefuseBadHeaders() {
  if (refusal_ != 0) Respond(refusal_, "text/plain", absl::StrCat(fault_.message(), "\n"));
  return refusal_ != 0;
}

bool Message::expects_continue() const {
  return !is_complete() && takes_chunks() &&
         absl::EqualsIgnoreCase(Header("Expect"), "100-continue");
}

uint64_t Message::memory() const {
  constexpr uint64_t kWorstHeaderGrowth = 20;  // Each field of four bytes gets a node.
  return kWorstHeaderGrowth * header_bytes_ + parser_.get().body().capacity();
}

bool Message::keeps_connection() const { return !is_last_ && fault_.ok() && parser_.keep_alive(); }

absl::string_view Message::method() const { return FromBeast(parser_.get().method_string()); }

absl::string_view Message::path() const {
  const absl::string_view target = FromBeast(parser_.get().target());
  return target.substr(0, target.find('?'));
}

absl::string_view Message::Header(absl::string_view name) const {
  return FromBeast(parser_.get()[ToBeast(name)]);
}

absl::StatusOr<absl::string_view> Message::body() const {
  if (!fault_.ok()) return fault_;
  const auto bytes = parser_.get().body().data();
  return absl::string_view(static_cast<const char*>(bytes.data()), bytes.size());
}

void Message::SetHeader(absl::string_view name, absl::string_view value) {
  headers_.set(ToBeast(name), ToBeast(value));
}

void Message::Respond(int status, absl::string_view type, absl::string_view body) {
  if (status != 204) SetHeader("Content-Length", std::to_string(body.size()));
  Send(absl::StrCat(Begin(status, type), method() == "HEAD" ? "" : body), nullptr);
}

void Message::SendPart(absl::string_view type, absl::string_view part, std::function<void()> then) {
  Send(Framed(type, part), std::move(then));
}

void Message::SendLastPart(absl::string_view type, absl::string_view part) {
  std::string framed = Framed(type, part);
  if (takes_chunks()) framed += buffers_to_string(boost::beast::http::make_chunk_last());
  Send(std::move(framed), nullptr);
}

// The response's headers, as text.
std::string Message::Begin(int status, absl::string_view type) {
  status_ = status;
  if (!type.empty()) SetHeader("Content-Type", type);
  SetHeader("Connection", keeps_connection() ? "keep-alive" : "close");
  return buffers_to_string(boost::beast::http::fields::writer(headers_, 11, status).get());
}

std::string Message::Framed(absl::string_view type, absl::string_view part) {
  std::string framed;
  if (!has_begun()) {
    if (takes_chunks()) {
      SetHeader("Transfer-Encoding", "chunked");
    } else {
      MakeLast();  // The end of the connection is then that of the body.
    }
    SetHeader("X-Accel-Buffering", "no");  // Or nginx would hold the parts back.
    framed = Begin(200, type);
  }
  if (!takes_chunks() || part.empty()) return absl::StrCat(framed, part);
  const boost::asio::const_buffer bytes(part.data(), part.size());
  return framed + buffers_to_string(boost::beast::http::make_chunk(bytes));
}

}  // namespace puzzled::http
