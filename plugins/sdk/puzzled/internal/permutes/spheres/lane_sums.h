// Sums of the lanes of a ClassHash: plainly, and with AVX2.

#pragma once

#include <cstdint>

#include "puzzled/internal/permutes/spheres/class_hash.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace puzzled::internal {

// Each lane gives two scrambled 16-bit numbers, y and z. The digest is the sums of y*z and of y*y.
inline constexpr int16_t kYFactor = 0x6E35;
inline constexpr int16_t kYMask = 0x5BD1;
inline constexpr int16_t kZFactor = 0x2D4B;
inline constexpr int16_t kZMask = 0x3C6F;

class PortableLaneSum {
 public:
  void Add(const ClassHash::Lanes& term) {
    for (size_t lane = 0; lane < ClassHash::kLanes; ++lane) sum_.bytes[lane] += term.bytes[lane];
  }

  void Subtract(const ClassHash::Lanes& term) {
    for (size_t lane = 0; lane < ClassHash::kLanes; ++lane) sum_.bytes[lane] -= term.bytes[lane];
  }

  // It does not depend on the order of the lanes.
  uint64_t Digest() const {
    uint32_t low = 0;
    uint32_t high = 0;
    for (const uint8_t lane : sum_.bytes) {
      const auto y = static_cast<int16_t>((lane * kYFactor) ^ kYMask);
      const auto z = static_cast<int16_t>((lane * kZFactor) ^ kZMask);
      low += static_cast<uint32_t>(y * z);
      high += static_cast<uint32_t>(y * y);
    }
    return uint64_t{high} << 32 | low;
  }

 private:
  ClassHash::Lanes sum_ = {};
};

#ifdef __x86_64__

// NOLINTBEGIN(portability-simd-intrinsics): it is chosen at run time, and has a portable twin.
class Avx2LaneSum {
 public:
  [[gnu::target("avx2")]] void Add(const ClassHash::Lanes& term) {
    const auto* const halves = reinterpret_cast<const __m256i*>(term.bytes.data());
    first_ = _mm256_add_epi8(first_, halves[0]);
    second_ = _mm256_add_epi8(second_, halves[1]);
  }

  [[gnu::target("avx2")]] void Subtract(const ClassHash::Lanes& term) {
    const auto* const halves = reinterpret_cast<const __m256i*>(term.bytes.data());
    first_ = _mm256_sub_epi8(first_, halves[0]);
    second_ = _mm256_sub_epi8(second_, halves[1]);
  }

  [[gnu::target("avx2")]] uint64_t Digest() const {
    const __m256i even_bytes = _mm256_set1_epi16(0xFF);
    __m256i low = _mm256_setzero_si256();
    __m256i high = _mm256_setzero_si256();
    Mix(_mm256_and_si256(first_, even_bytes), low, high);
    Mix(_mm256_srli_epi16(first_, 8), low, high);
    Mix(_mm256_and_si256(second_, even_bytes), low, high);
    Mix(_mm256_srli_epi16(second_, 8), low, high);
    const __m256i four =
        _mm256_add_epi32(_mm256_unpacklo_epi32(low, high), _mm256_unpackhi_epi32(low, high));
    const __m128i two =
        _mm_add_epi32(_mm256_castsi256_si128(four), _mm256_extracti128_si256(four, 1));
    return _mm_cvtsi128_si64(_mm_add_epi32(two, _mm_unpackhi_epi64(two, two)));
  }

 private:
  [[gnu::target("avx2")]] static void Mix(__m256i lanes, __m256i& low, __m256i& high) {
    const __m256i y = _mm256_xor_si256(_mm256_mullo_epi16(lanes, _mm256_set1_epi16(kYFactor)),
                                       _mm256_set1_epi16(kYMask));
    const __m256i z = _mm256_xor_si256(_mm256_mullo_epi16(lanes, _mm256_set1_epi16(kZFactor)),
                                       _mm256_set1_epi16(kZMask));
    low = _mm256_add_epi32(low, _mm256_madd_epi16(y, z));
    high = _mm256_add_epi32(high, _mm256_madd_epi16(y, y));
  }

  __m256i first_ = {};
  __m256i second_ = {};
};
// NOLINTEND(portability-simd-intrinsics)

#endif

}  // namespace puzzled::internal
