#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace puzzled::internal {

// Estimates how many different hashes it has been given, to about a tenth, once that is over a few
// hundred. This is HyperLogLog (Flajolet, Fusy, Gandouet and Meunier, 2007).
class DistinctCounter {
 public:
  void Add(uint64_t hash) {
    uint8_t& rarest = rarest_[hash >> (64 - kIndexBits)];
    rarest = std::max<uint8_t>(rarest, std::countl_zero(hash << kIndexBits) + 1);
  }

  uint64_t Estimate() const {
    constexpr double kBias = 0.715;
    double sum = 0;
    for (const uint8_t rarest : rarest_) sum += std::ldexp(1.0, -rarest);
    return static_cast<uint64_t>(kBias * kCount * kCount / sum);
  }

 private:
  static constexpr int kIndexBits = 7;
  static constexpr size_t kCount = size_t{1} << kIndexBits;

  std::array<uint8_t, kCount> rarest_ = {};
};

}  // namespace puzzled::internal
