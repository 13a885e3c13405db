// Cases for testing a program. Each list is distinct, has at most `count`, and means nothing if the
// budget stops.

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "puzzled/generate/roller.h"

namespace puzzled::internal {

struct Sample {
  std::string text;
  std::vector<int64_t> rolls;
};

std::vector<Sample> RandomSamples(Roller& roller, size_t count, Random& random, Budget& budget);
std::vector<Sample> BoundarySamples(Roller& roller, size_t count, Random& random, Budget& budget);
std::vector<Sample> HardestSamples(Roller& roller, size_t count, Random& random, Budget& budget);

// None, if there are more than `count`.
std::vector<Sample> EverySample(Roller& roller, size_t count, Budget& budget);

// One or none.
std::vector<Sample> SampleFromRolls(Roller& roller, std::span<const int64_t> rolls);

}  // namespace puzzled::internal
