// An exact primality test for numbers below 2^63.

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace puzzled::primality {

// Arithmetic modulo an odd number in Montgomery's form, where x is kept as x * 2^64, and a product
// needs no division.
class Montgomery {
 public:
  explicit Montgomery(uint64_t modulus)
      : modulus_(modulus), inverse_(modulus), one_(-modulus % modulus) {
    // Newton's iteration doubles the number of right bits each time, from three.
    for (int round = 0; round < 5; ++round) inverse_ *= 2 - modulus * inverse_;
  }

  uint64_t one() const { return one_; }
  uint64_t minus_one() const { return modulus_ - one_; }
  uint64_t From(uint64_t value) const { return Wide{value} * one_ % modulus_; }

  uint64_t Multiply(uint64_t a, uint64_t b) const {
    const Wide product = Wide{a} * b;
    const uint64_t quotient = static_cast<uint64_t>(product) * inverse_;
    const uint64_t high = product >> 64;
    const uint64_t cancelled = Wide{quotient} * modulus_ >> 64;
    return high - cancelled + (high < cancelled ? modulus_ : 0);
  }

  uint64_t Power(uint64_t base, uint64_t exponent) const {
    uint64_t power = one_;
    for (; exponent > 0; exponent /= 2, base = Multiply(base, base)) {
      if (exponent % 2 == 1) power = Multiply(power, base);
    }
    return power;
  }

 private:
  using Wide = __uint128_t;

  uint64_t modulus_;
  uint64_t inverse_;  // Of the modulus, modulo 2^64.
  uint64_t one_;
};

// Miller and Rabin's test, for an odd n. No 64-bit composite passes for all of these seven bases,
// which Jim Sinclair found.
inline bool PassesMillerRabin(uint64_t n) {
  constexpr std::array<uint64_t, 7> kBases = {2, 325, 9375, 28178, 450775, 9780504, 1795265022};
  const Montgomery ring(n);
  const int twos = std::countr_zero(n - 1);
  return std::all_of(kBases.begin(), kBases.end(), [&](uint64_t base) {
    if (base % n == 0) return true;
    uint64_t x = ring.Power(ring.From(base), (n - 1) >> twos);
    if (x == ring.one()) return true;
    for (int round = 1; round < twos && x != ring.minus_one(); ++round) x = ring.Multiply(x, x);
    return x == ring.minus_one();
  });
}

inline constexpr auto kSieve = [] {
  std::array<bool, 10'000> prime{};
  std::fill(prime.begin() + 2, prime.end(), true);
  for (size_t p = 2; p * p < prime.size(); ++p) {
    for (size_t multiple = p * p; multiple < prime.size(); multiple += p) prime[multiple] = false;
  }
  return prime;
}();

// Constant divisors, so that the compiler multiplies instead.
template <uint64_t... kDivisors>
bool DividedByAny(uint64_t n) {
  return ((n % kDivisors == 0) || ...);
}

inline bool IsPrime(uint64_t n) {
  if (n < kSieve.size()) return kSieve[n];
  return !DividedByAny<2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53>(n) &&
         PassesMillerRabin(n);
}

}  // namespace puzzled::primality
