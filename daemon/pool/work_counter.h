#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"
#include "common/file_descriptor.h"

namespace puzzled::daemon {

// The units of work that a worker has begun. It counts them in memory that it shares with the
// daemon, because a replay may begin fifty million a second. The plugin can write anything there.
class WorkCounter {
 public:
  struct Made {
    std::unique_ptr<WorkCounter> counter;
    FileDescriptor workers_end;
  };

  static absl::StatusOr<Made> Make();

  WorkCounter(const WorkCounter&) = delete;
  WorkCounter& operator=(const WorkCounter&) = delete;
  ~WorkCounter();

  // For any thread.
  uint64_t Read() const { return count_->load(std::memory_order_relaxed); }

 private:
  explicit WorkCounter(std::atomic<uint64_t>* count) : count_(count) {}

  std::atomic<uint64_t>* const count_;
};

}  // namespace puzzled::daemon
