// Makes a puzzle's bounds safe to add and compare, whatever their type and sign.

#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <utility>

#include "puzzled/rules.h"

namespace puzzled::internal {

// The bound as a number from 0 to kDeadEnd.
template <std::integral T>
constexpr Steps ClampBound(T bound) {
  if (bound <= T()) return 0;
  return static_cast<Steps>(std::min<uint64_t>(bound, kDeadEnd));
}

// The sum of two numbers that are not negative, or kDeadEnd if it is larger.
constexpr Steps AddSteps(Steps a, Steps b) { return a > kDeadEnd - b ? kDeadEnd : a + b; }

// A puzzle's walker, with no bound below 0. A bound of kNothingCut marks a dead end.
template <typename Walker>
class ClampedWalker {
 public:
  // The walker is made in place, since it may be large or may point into itself.
  ClampedWalker(const auto& puzzle, const auto& state) : walker_(puzzle.WalkFrom(state)) {}

  decltype(auto) state() { return walker_.state(); }
  int bound() {
    return static_cast<int>(std::min<Steps>(ClampBound(walker_.bound()), kNothingCut));
  }

  // As the walker's own.
  int Branch(int most, auto visit) {
    if (most < 0) [[unlikely]] {
      return LeastBoundAfterAMove();
    }
    return walker_.Branch(most, visit);
  }

 private:
  [[gnu::noinline]] int LeastBoundAfterAMove() {
    bool negative = false;
    const int cut = walker_.Branch(-1, [&] {
      negative = true;
      return false;
    });
    return negative ? 0 : cut;
  }

  Walker walker_;
};

}  // namespace puzzled::internal
