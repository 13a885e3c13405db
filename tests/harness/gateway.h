#pragma once

#include <string>

#include "tests/harness/process.h"

namespace puzzled::testing {

// A real `puzzle web`, on a free loopback port.
class Gateway : public Process {
 public:
  // Waits until it has printed its URL. `client` is the command line before `web`.
  explicit Gateway(const Words& client, const Words& flags = {});

  // With a slash at its end.
  const std::string& url() const { return url_; }
  std::string UrlOf(const std::string& method) const;

  // HOST:PORT.
  std::string address() const;

  // The bytes of a request whose body is "json" or "proto".
  std::string RequestFor(const std::string& method, const std::string& body,
                         const std::string& type = "json") const;

 private:
  std::string url_;
};

}  // namespace puzzled::testing
