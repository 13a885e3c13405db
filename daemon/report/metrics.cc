#include "daemon/report/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/exposer.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include <exception>
#include <memory>

#include "absl/strings/str_cat.h"

namespace puzzled::daemon {
namespace {

struct Metrics {
  explicit Metrics(const std::string& address) : exposer(address) {
    exposer.RegisterCollectable(registry);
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
  prometheus::Family<prometheus::Counter>& states =
      Counters("puzzled_states_expanded_total", "States that Solve and Explore have searched.");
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
  prometheus::Exposer exposer;
};

Metrics* metrics = nullptr;

void Observe(prometheus::Family<prometheus::Histogram>& family, const prometheus::Labels& labels,
             Duration time) {
  static const prometheus::Histogram::BucketBoundaries kSeconds = {
      1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100};
  family.Add(labels, kSeconds).Observe(std::chrono::duration<double>(time).count());
}

}  // namespace

absl::StatusOr<int> ServeMetrics(const Address& address) {
  const std::vector<std::string> hosts = address.Resolve();
  try {
    metrics = new Metrics(absl::StrCat(hosts.at(0), ":", address.port));
    return metrics->exposer.GetListeningPorts().at(0);
  } catch (const std::exception&) {
    return absl::UnavailableError(absl::StrCat("cannot serve metrics on ", address.Text(),
                                               ": it is in use, or no address of this machine"));
  }
}

void CountCall(const CallRecord& call) {
  if (metrics == nullptr) return;
  metrics->calls.Add({{"method", call.method}, {"solver", call.solver}, {"outcome", call.outcome}})
      .Increment();
  Observe(metrics->time, {{"method", call.method}, {"solver", call.solver}}, call.time);
  if (call.queue_wait > Duration())
    Observe(metrics->queue_wait, {{"solver", call.solver}}, call.queue_wait);
  if (call.states > 0)
    metrics->states.Add({{"solver", call.solver}}).Increment(static_cast<double>(call.states));
}

void CountCrash(const std::string& solver) {
  if (metrics != nullptr) metrics->crashes.Add({{"solver", solver}}).Increment();
}

void CountKill(const std::string& solver, const char* reason) {
  if (metrics != nullptr) metrics->kills.Add({{"solver", solver}, {"reason", reason}}).Increment();
}

void CountLoad(bool accepted) {
  if (metrics != nullptr)
    metrics->loads.Add({{"outcome", accepted ? "loaded" : "refused"}}).Increment();
}

}  // namespace puzzled::daemon
