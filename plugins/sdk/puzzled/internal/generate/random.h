#pragma once

#include <cstdint>
#include <random>

namespace puzzled::internal {

// The same numbers from one seed on every machine, which the standard promises of its engines but
// not of its distributions.
class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}

  // Both ends included.
  int64_t Between(int64_t min, int64_t max) {
    const auto size = static_cast<__uint128_t>(__int128_t{max} - min + 1);
    return static_cast<int64_t>(min + static_cast<__int128_t>(engine_() * size >> 64));
  }

  size_t Below(size_t limit) { return Between(0, static_cast<int64_t>(limit) - 1); }

 private:
  std::mt19937_64 engine_;
};

}  // namespace puzzled::internal
