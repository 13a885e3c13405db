// A request as Beast parses it, and its response as bytes.

#pragma once

#include <atomic>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/basic_dynamic_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <functional>
#include <string>

#include "common/http/exchange.h"

namespace puzzled::http {

// It leaves to its subclass where the response goes.
class Message : public Exchange {
 public:
  static constexpr uint32_t kMaxHeaderBytes = 32 << 10;

  explicit Message(uint64_t max_body);

  // Takes what it can from `unread`, but stops once after the headers. Returns whether it needs
  // more bytes.
  bool Parse(boost::beast::flat_buffer& unread);

  bool has_headers() const { return parser_.is_header_done(); }
  bool is_complete() const { return parser_.is_done() || !fault_.ok(); }
  bool expects_continue() const;
  uint64_t bytes_received() const { return header_bytes_ + parser_.get().body().size(); }
  uint64_t memory() const;

  // No more of the body is read.
  void Fail(absl::Status why);

  // Responds, if the headers are such that nothing can be answered. Returns whether it has.
  bool RefuseBadHeaders();

  // The connection closes after the response. Any thread may call it.
  void MakeLast() { is_last_ = true; }

  // Whether another request may follow the response.
  bool keeps_connection() const;
  int status() const { return status_; }

  absl::string_view method() const override;
  absl::string_view path() const override;
  absl::string_view Header(absl::string_view name) const override;
  absl::StatusOr<absl::string_view> body() const override;
  uint64_t max_body() const override { return max_body_; }
  void SetHeader(absl::string_view name, absl::string_view value) override;
  void Respond(int status, absl::string_view type, absl::string_view body) override;
  void SendPart(absl::string_view type, absl::string_view part,
                std::function<void()> then) override;
  void SendLastPart(absl::string_view type, absl::string_view part) override;
  bool has_begun() const override { return status_ != 0; }

 protected:
  // With no `then`, they end the response.
  virtual void Send(std::string bytes, std::function<void()> then) = 0;

  absl::Status CheckSize(uint64_t body_bytes) const;

 private:
  using Body = boost::beast::http::basic_dynamic_body<boost::beast::flat_buffer>;

  void CheckHeaders();
  void Refuse(int status, absl::string_view why);
  bool takes_chunks() const { return parser_.get().version() >= 11; }
  std::string Begin(int status, absl::string_view type);
  std::string Framed(absl::string_view type, absl::string_view part);

  const uint64_t max_body_;
  boost::beast::http::request_parser<Body> parser_;
  uint64_t header_bytes_ = 0;
  absl::Status fault_;
  int refusal_ = 0;                     // The status, if the fault is in the headers.
  boost::beast::http::fields headers_;  // Of the response.
  int status_ = 0;
  std::atomic<bool> is_last_ = false;
};

}  // namespace puzzled::http
