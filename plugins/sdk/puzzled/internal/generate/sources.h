// Ways to load the dice. None uses the standard library's distributions, which differ between
// machines.

#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "puzzled/internal/generate/random.h"

namespace puzzled::internal {

// As DiceState::source.
using Source = std::function<int64_t(int64_t min, int64_t max)>;

// Each is for one instance, and keeps a reference to its argument.
Source Uniform(Random& random);
Source OfAnySize(Random& random);  // Small and large instances are about as likely.
Source AtEdges(Random& random);
Source Replaying(std::span<const int64_t> rolls);

// The same rolls but for `count` in a row, each of which is nudged or rolled again.
Source Mutating(const std::vector<int64_t>& rolls, size_t count, Random& random);

// Goes through every sequence of rolls.
class Odometer {
 public:
  // The values that a roll takes: all; those at or beside the ends of its range and 0; or the ends.
  enum Values { kAll, kEdges, kEnds };

  explicit Odometer(Values values = kAll) : values_(values) {}

  Source source();

  // Call after each instance. False once it was the last.
  bool Advance();

 private:
  struct Wheel {
    uint64_t position, last;
  };

  Values values_;
  std::vector<Wheel> wheels_;
};

}  // namespace puzzled::internal
