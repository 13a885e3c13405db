// Sizes and times, as people write them and as protobuf does.

#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "google/protobuf/duration.pb.h"

namespace puzzled {

using Clock = std::chrono::steady_clock;
using Duration = std::chrono::nanoseconds;

// Longer times are cut to this, so that adding one to the clock cannot overflow.
inline constexpr Duration kMaxDuration = std::chrono::years(100);

// "512M", "1.5GiB", "4096": a positive size, in powers of 1024.
absl::StatusOr<uint64_t> ParseSize(absl::string_view text);
std::string FormatSize(uint64_t bytes);

// "10s", "250ms", "1m30s", or "2" for seconds: a positive time.
absl::StatusOr<Duration> ParseDuration(absl::string_view text);
std::string FormatDuration(Duration duration);

// "the time limit of 10s was reached", and likewise.
std::string DescribeTimeLimit(Duration limit);
std::string DescribeMemoryLimit(uint64_t limit);

// "; no solution is shorter than 5 steps" or "; no solution costs less than 5", to follow either;
// nothing for 0.
std::string DescribeLowerBound(uint64_t bound, bool is_cost);

inline double ToSeconds(Duration duration) {
  return std::chrono::duration<double>(duration).count();
}

Duration FromProto(const google::protobuf::Duration& duration);
google::protobuf::Duration ToProto(Duration duration);

}  // namespace puzzled
