// An exact primality test for numbers below 2^63.

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace puzzled::primality {

// Arithmetic modulo an odd number in Montgomery's form, where x is kept as x * 2^64, and a product
// needs no division.
class Montgomery {
 public:
  Montgomery() = default;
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

  // Whether x = base^d shows nothing against a modulus of d * 2^twos + 1.
  bool LooksPrime(uint64_t x, int twos) const {
    if (x == one_) return true;
    for (int round = 1; round < twos && x != minus_one(); ++round) x = Multiply(x, x);
    return x == minus_one();
  }

 private:
  using Wide = __uint128_t;

  uint64_t modulus_ = 1;
  uint64_t inverse_ = 1;  // Of the modulus, modulo 2^64.
  uint64_t one_ = 0;
};

// The test is Miller and Rabin's. No 64-bit composite passes it for 2 and the six bases below,
// which Jim Sinclair found. Each product waits for the one before, so several tests run side by
// side.

inline constexpr size_t kLanes = 4;

// Which of these odd numbers pass for the base 2, where multiplying by the base is only a doubling.
inline std::array<bool, kLanes> PassBaseTwo(const std::array<uint64_t, kLanes>& numbers) {
  std::array<Montgomery, kLanes> rings;
  std::array<uint64_t, kLanes> odd_parts{}, powers{};
  uint64_t any_bits = 0;
  for (size_t lane = 0; lane < kLanes; ++lane) {
    rings[lane] = Montgomery(numbers[lane]);
    odd_parts[lane] = (numbers[lane] - 1) >> std::countr_zero(numbers[lane] - 1);
    any_bits |= odd_parts[lane];
    powers[lane] = rings[lane].one();
  }
  for (int bit = std::bit_width(any_bits) - 1; bit >= 0; --bit) {
#pragma GCC unroll 4
    for (size_t lane = 0; lane < kLanes; ++lane) {
      // A product may have one factor of up to twice the modulus.
      powers[lane] =
          rings[lane].Multiply(powers[lane], powers[lane] << (odd_parts[lane] >> bit & 1));
    }
  }
  std::array<bool, kLanes> passed{};
  for (size_t lane = 0; lane < kLanes; ++lane) {
    passed[lane] = rings[lane].LooksPrime(powers[lane], std::countr_zero(numbers[lane] - 1));
  }
  return passed;
}

inline bool PassesOtherBases(uint64_t n) {
  constexpr std::array<uint64_t, 6> kBases = {325, 9375, 28178, 450775, 9780504, 1795265022};
  const Montgomery ring(n);
  const int twos = std::countr_zero(n - 1);
  const uint64_t odd_part = (n - 1) >> twos;
  // The exponent is taken four bits at a time.
  std::array<std::array<uint64_t, kBases.size()>, 16> small_powers;
  const auto multiply = [&](auto left, const auto& right) {
#pragma GCC unroll 6
    for (size_t i = 0; i < kBases.size(); ++i) left[i] = ring.Multiply(left[i], right[i]);
    return left;
  };
  small_powers[0].fill(ring.one());
  for (size_t i = 0; i < kBases.size(); ++i) small_powers[1][i] = ring.From(kBases[i]);
  for (size_t e = 2; e < small_powers.size(); ++e) {
    small_powers[e] = multiply(small_powers[e - 1], small_powers[1]);
  }
  int shift = (std::bit_width(odd_part) - 1) / 4 * 4;
  auto powers = small_powers[odd_part >> shift];
  for (shift -= 4; shift >= 0; shift -= 4) {
    for (int i = 0; i < 4; ++i) powers = multiply(powers, powers);
    powers = multiply(powers, small_powers[odd_part >> shift & 15]);
  }
  for (size_t i = 0; i < kBases.size(); ++i) {
    if (small_powers[1][i] != 0 && !ring.LooksPrime(powers[i], twos)) return false;
  }
  return true;
}

inline constexpr auto kSieve = [] {
  std::array<bool, 10'000> prime{};
  std::fill(prime.begin() + 2, prime.end(), true);
  for (size_t p = 2; p * p < prime.size(); ++p) {
    for (size_t multiple = p * p; multiple < prime.size(); multiple += p) prime[multiple] = false;
  }
  return prime;
}();

// Removes the numbers that one of the divisors divides, and returns how many are left. The divisors
// are constants, so that the compiler multiplies instead; and there is no branch to guess wrong.
template <uint64_t... kDivisors>
size_t DropMultiples(std::span<uint64_t> numbers) {
  size_t kept = 0;
  for (const uint64_t n : numbers) {
    numbers[kept] = n;
    kept += (static_cast<size_t>(n % kDivisors != 0) & ...);
  }
  return kept;
}

// Calls `visit` with each prime of `numbers`, in order, and spoils them. They are all of one
// length.
void ForEachPrime(std::span<uint64_t> numbers, auto visit) {
  if (numbers.empty() || numbers[0] < kSieve.size()) {
    for (const uint64_t n : numbers) {
      if (kSieve[n]) visit(n);
    }
    return;
  }
  numbers = numbers.first(DropMultiples<2, 3, 5, 7>(numbers));
  numbers = numbers.first(DropMultiples<11, 13, 17, 19, 23, 29, 31, 37>(numbers));
  numbers = numbers.first(
      DropMultiples<41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97, 101, 103, 107, 109, 113>(
          numbers));
  for (size_t first = 0; first < numbers.size(); first += kLanes) {
    std::array<uint64_t, kLanes> lanes{};
    for (size_t lane = 0; lane < kLanes; ++lane) {
      lanes[lane] = numbers[std::min(first + lane, numbers.size() - 1)];
    }
    const std::array<bool, kLanes> passed = PassBaseTwo(lanes);
    for (size_t lane = 0; lane < kLanes && first + lane < numbers.size(); ++lane) {
      if (passed[lane] && PassesOtherBases(lanes[lane])) visit(lanes[lane]);
    }
  }
}

inline bool IsPrime(uint64_t n) {
  if (n < kSieve.size()) return kSieve[n];
  bool prime = false;
  ForEachPrime({&n, 1}, [&](uint64_t /*n*/) { prime = true; });
  return prime;
}

}  // namespace puzzled::primality
