#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace puzzled {

// Numbers of up to 18 digits, kept a column for each place, so that one can be compared with dozens
// of others at once.
class DigitColumns {
 public:
  static constexpr size_t kPlaces = 18;

  // There is at least one.
  explicit DigitColumns(const std::vector<uint64_t>& numbers)
      : blocks_((numbers.size() - 1) / kLanes + 1) {
    for (size_t i = 0; i < blocks_.size() * kLanes; ++i) {
      const Digits digits = DigitsOf(numbers[std::min(i, numbers.size() - 1)]);
      for (size_t place = 0; place < kPlaces; ++place) {
        blocks_[i / kLanes][place][i % kLanes] = digits[place];
      }
    }
  }

  // The fewest places in which `number` differs from any of them.
  int operator()(uint64_t number) const { return kPlaces - MostAlike(blocks_, DigitsOf(number)); }

 private:
  static constexpr size_t kLanes = 32;
  using Digits = std::array<uint8_t, kPlaces>;
  using Column = std::array<uint8_t, kLanes>;
  using Block = std::array<Column, kPlaces>;

  static Digits DigitsOf(uint64_t number) {
    Digits digits = {};
    for (size_t place = 0; number > 0; ++place, number /= 10) digits[place] = number % 10;
    return digits;
  }

// Clang 19 fails to link the clones, and ThreadSanitizer crashes in choosing one.
#if defined(__x86_64__) && !defined(__clang__) && !defined(_GLIBCXX_TSAN)
  [[gnu::target_clones("avx2", "default")]]  // Chosen at run time.
#endif
  static int
  MostAlike(const std::vector<Block>& blocks, Digits digits) {
    Column most = {};
    for (const Block& block : blocks) {
      for (size_t lane = 0; lane < kLanes; ++lane) {
        uint8_t alike = 0;
#pragma GCC unroll 18
        for (size_t place = 0; place < kPlaces; ++place) {
          alike += block[place][lane] == digits[place] ? 1 : 0;
        }
        most[lane] = std::max(most[lane], alike);
      }
    }
    return *std::max_element(most.begin(), most.end());
  }

  std::vector<Block> blocks_;
};

}  // namespace puzzled
