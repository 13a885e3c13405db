#include "tests/harness/gateway.h"

#include <stdexcept>

#include "absl/strings/str_cat.h"

namespace puzzled::testing {

Gateway::Gateway(const Words& client, const Words& flags)
    : Process(client + Words{"web", "--listen", "127.0.0.1:0"} + flags) {
  Eventually([&] { return out().ends_with('\n') || HasEnded(); });
  url_ = out();
  if (url_.empty()) throw std::runtime_error("the gateway did not start: " + err());
  url_.pop_back();
}

std::string Gateway::UrlOf(const std::string& method) const {
  return absl::StrCat(url_, "puzzled.v1.SolverService/", method);
}

std::string Gateway::address() const {
  const size_t begin = url_.find("//") + 2;
  return url_.substr(begin, url_.size() - 1 - begin);
}

std::string Gateway::RequestFor(const std::string& method, const std::string& body,
                                const std::string& type) const {
  return absl::StrCat("POST /puzzled.v1.SolverService/", method, " HTTP/1.1\r\nHost: ", address(),
                      "\r\nContent-Type: application/", type, "\r\nContent-Length: ", body.size(),
                      "\r\n\r\n", body);
}

}  // namespace puzzled::testing
