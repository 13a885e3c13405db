#pragma once

#include <memory>
#include <string>

#include "common/http/server.h"

namespace puzzled::client {

// The gateway's log and its metrics. Render is thread-safe, and the rest are for one thread.
class GatewayReport {
 public:
  explicit GatewayReport(bool logs_requests);
  ~GatewayReport();

  // `method` is that of SolverService, or empty for any other request.
  void AddRequest(absl::string_view method, const http::Handler::Outcome& outcome);
  void AddCut(http::Cut why);

  // In Prometheus's text format.
  std::string Render(size_t connections);

 private:
  struct Series;

  const bool logs_requests_;
  const std::unique_ptr<Series> series_;
  Clock::time_point next_cut_line_;
};

}  // namespace puzzled::client
