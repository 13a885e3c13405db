#pragma once

#include <string>

#include "common/units.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled {

// "the time limit of 10s was reached", or the same of memory.
inline std::string DescribeLimit(v1::Limit limit, const v1::Limits& limits) {
  if (limit == v1::LIMIT_MEMORY) return DescribeMemoryLimit(limits.max_memory_bytes());
  return DescribeTimeLimit(FromProto(limits.timeout()));
}

}  // namespace puzzled
