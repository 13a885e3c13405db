#include "client/web/gateway_report.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include "common/log.h"

namespace puzzled::client {
namespace {

const char* WordFor(http::Cut why) {
  switch (why) {
    case http::Cut::kTooSlow:
      return "too_slow";
    case http::Cut::kGaveItsPlace:
      return "gave_its_place";
    case http::Cut::kGaveItsMemory:
      return "gave_its_memory";
    case http::Cut::kRefused:
      break;
  }
  return "refused";
}

}  // namespace

struct GatewayReport::Series {
  prometheus::Registry registry;
  prometheus::Family<prometheus::Counter>& requests = prometheus::BuildCounter()
                                                          .Name("puzzled_http_requests_total")
                                                          .Help("Requests that have ended.")
                                                          .Register(registry);
  prometheus::Family<prometheus::Histogram>& time =
      prometheus::BuildHistogram()
          .Name("puzzled_http_request_duration_seconds")
          .Help("Time from a request's first byte to its response's last.")
          .Register(registry);
  prometheus::Family<prometheus::Counter>& cuts = prometheus::BuildCounter()
                                                      .Name("puzzled_http_connections_cut_total")
                                                      .Help("Connections closed before their time.")
                                                      .Register(registry);
  prometheus::Gauge& connections = prometheus::BuildGauge()
                                       .Name("puzzled_http_connections")
                                       .Help("Open connections.")
                                       .Register(registry)
                                       .Add({});
};

GatewayReport::GatewayReport(bool logs_requests)
    : logs_requests_(logs_requests), series_(std::make_unique<Series>()) {}

GatewayReport::~GatewayReport() = default;

void GatewayReport::AddRequest(absl::string_view method, const http::Handler::Outcome& outcome) {
  static const prometheus::Histogram::BucketBoundaries kSeconds = {1e-3, 0.01, 0.1, 1, 10, 100};
  const std::string label(method);
  series_->requests.Add({{"method", label}, {"status", std::to_string(outcome.status)}})
      .Increment();
  series_->time.Add({{"method", label}}, kSeconds).Observe(ToSeconds(outcome.time));
  if (!logs_requests_) return;
  LogSoon("request", {{"verb", outcome.exchange.method()},
                      {"path", outcome.exchange.path()},
                      {"status", outcome.status},
                      {"duration_us", outcome.time / std::chrono::microseconds(1)},
                      {"peer", outcome.peer}});
}

void GatewayReport::AddCut(http::Cut why) {
  series_->cuts.Add({{"reason", WordFor(why)}}).Increment();
  if (Clock::now() < next_cut_line_) return;
  next_cut_line_ = Clock::now() + std::chrono::seconds(10);
  LogSoon("connections_cut", {{"reason", WordFor(why)}});
}

std::string GatewayReport::Render(size_t connections) {
  series_->connections.Set(static_cast<double>(connections));
  return prometheus::TextSerializer().Serialize(series_->registry.Collect());
}

}  // namespace puzzled::client
