#include "daemon/report/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/summary.h>
#include <prometheus/text_serializer.h>

#include <memory>

namespace puzzled::daemon {
namespace {

struct Metrics {
  prometheus::Family<prometheus::Gauge>& Gauges(const char* name, const char* help) const {
    return prometheus::BuildGauge().Name(name).Help(help).Register(*registry);
  }
  prometheus::Family<prometheus::Counter>& Counters(const char* name, const char* help) const {
    return prometheus::BuildCounter().Name(name).Help(help).Register(*registry);
  }
  prometheus::Family<prometheus::Histogram>& Histograms(const char* name, const char* help) const {
    return prometheus::BuildHistogram().Name(name).Help(help).Register(*registry);
  }

  std::shared_ptr<prometheus::Registry> registry = std::make_shared<prometheus::Registry>();
  prometheus::Family<prometheus::Counter>& calls =
      Counters("puzzled_calls_total", "Calls that have ended.");
  prometheus::Family<prometheus::Counter>& states = Counters(
      "puzzled_states_expanded_total", "States that Solve, Explore and hints have searched.");
  prometheus::Family<prometheus::Counter>& crashes = Counters(
      "puzzled_plugin_crashes_total", "Calls in which a plugin crashed or broke the protocol.");
  prometheus::Family<prometheus::Counter>& kills =
      Counters("puzzled_worker_kills_total", "Workers that the daemon has killed.");
  prometheus::Family<prometheus::Counter>& loads =
      Counters("puzzled_plugin_loads_total", "Plugin files that were loaded or refused.");
  prometheus::Family<prometheus::Histogram>& time =
      Histograms("puzzled_call_duration_seconds", "Time from a call's start to its end.");
  prometheus::Family<prometheus::Histogram>& queue_wait =
      Histograms("puzzled_queue_wait_seconds", "Time that a call waited to run.");
  prometheus::Family<prometheus::Counter>& tables_built =
      Counters("puzzled_tables_built_total", "Shared tables that have been built.");
  prometheus::Counter& refused_connections =
      Counters("puzzled_connections_refused_total", "Connections that were over the limit.")
          .Add({});

  prometheus::Gauge& running = Gauges("puzzled_calls_running", "Calls that have a place.").Add({});
  prometheus::Gauge& queued = Gauges("puzzled_calls_queued", "Calls that wait for one.").Add({});
  prometheus::Family<prometheus::Gauge>& workers = Gauges("puzzled_workers", "Worker processes.");
  prometheus::Gauge& connections = Gauges("puzzled_connections", "Open connections.").Add({});
  prometheus::Gauge& table_memory =
      Gauges("puzzled_table_memory_bytes", "Shared tables, with those being built.").Add({});

  // Under the names that prometheus-cpp's own server gives them.
  prometheus::Counter& scrapes = Counters("exposer_scrapes_total", "Scrapes.").Add({});
  prometheus::Counter& scraped_bytes =
      Counters("exposer_transferred_bytes_total", "Bytes that scrapes were sent.").Add({});
  prometheus::Summary& scrape_time =
      prometheus::BuildSummary()
          .Name("exposer_request_latencies")
          .Help("Time to answer a scrape, in microseconds.")
          .Register(*registry)
          .Add({}, prometheus::Summary::Quantiles{{0.5, 0.05}, {0.9, 0.01}, {0.99, 0.001}});
};

Metrics* metrics = nullptr;

void Observe(prometheus::Family<prometheus::Histogram>& family, const prometheus::Labels& labels,
             Duration time) {
  static const prometheus::Histogram::BucketBoundaries kSeconds = {
      1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100};
  family.Add(labels, kSeconds).Observe(ToSeconds(time));
}

}  // namespace

void StartCounting() { metrics = new Metrics(); }

std::string RenderMetrics(const Gauges& gauges) {
  const Clock::time_point start = Clock::now();
  metrics->running.Set(gauges.running_calls);
  metrics->queued.Set(gauges.queued_calls);
  metrics->workers.Add({{"state", "busy"}}).Set(gauges.busy_workers);
  metrics->workers.Add({{"state", "idle"}}).Set(gauges.idle_workers);
  metrics->connections.Set(gauges.connections);
  metrics->table_memory.Set(static_cast<double>(gauges.table_bytes));
  std::string page = prometheus::TextSerializer().Serialize(metrics->registry->Collect());
  metrics->scrapes.Increment();
  metrics->scraped_bytes.Increment(static_cast<double>(page.size()));
  metrics->scrape_time.Observe(
      std::chrono::duration<double, std::micro>(Clock::now() - start).count());
  return page;
}

void CountCall(const CallRecord& call) {
  if (metrics == nullptr) return;
  metrics->calls.Add({{"method", call.method}, {"solver", call.solver}, {"outcome", call.outcome}})
      .Increment();
  Observe(metrics->time, {{"method", call.method}, {"solver", call.solver}}, call.time);
  if (call.queue_wait > Duration()) {
    Observe(metrics->queue_wait, {{"solver", call.solver}}, call.queue_wait);
  }
  if (call.states > 0) {
    metrics->states.Add({{"solver", call.solver}}).Increment(static_cast<double>(call.states));
  }
}

void CountCrash(const std::string& solver) {
  if (metrics != nullptr) metrics->crashes.Add({{"solver", solver}}).Increment();
}

void CountKill(const std::string& solver, const char* reason) {
  if (metrics != nullptr) metrics->kills.Add({{"solver", solver}, {"reason", reason}}).Increment();
}

void CountRefusedConnection() {
  if (metrics != nullptr) metrics->refused_connections.Increment();
}

void CountTableBuilt(const std::string& solver) {
  if (metrics != nullptr) metrics->tables_built.Add({{"solver", solver}}).Increment();
}

void CountLoad(bool accepted) {
  if (metrics != nullptr) {
    metrics->loads.Add({{"outcome", accepted ? "loaded" : "refused"}}).Increment();
  }
}

}  // namespace puzzled::daemon
