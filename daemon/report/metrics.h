// Prometheus metrics. Until StartCounting is called, counting does nothing. Thread-safe.

#pragma once

#include <cstdint>
#include <string>

#include "daemon/report/call_record.h"

namespace puzzled::daemon {

// What is read at the moment of a scrape.
struct Gauges {
  int running_calls = 0;
  int queued_calls = 0;
  int busy_workers = 0;
  int idle_workers = 0;
  int connections = 0;
  uint64_t table_bytes = 0;
};

// Call it before the threads that count have started.
void StartCounting();

// In Prometheus's text format. Only after StartCounting.
std::string RenderMetrics(const Gauges& gauges);

void CountCall(const CallRecord& call);
void CountCrash(const std::string& solver);
void CountKill(const std::string& solver, const char* reason);
void CountLoad(bool accepted);
void CountRefusedConnection();
void CountTableBuilt(const std::string& solver);

}  // namespace puzzled::daemon
