// Cases for testing a program. Each list is distinct, has at most `count`, and means nothing if the
// budget stops.

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "puzzled/internal/generate/roller.h"

namespace puzzled::internal {

struct TestCase {
  std::string text;
  std::vector<int64_t> rolls;
};

std::vector<TestCase> RandomCases(Roller& roller, size_t count, Random& random, Budget& budget);
std::vector<TestCase> BoundaryCases(Roller& roller, size_t count, Random& random, Budget& budget);
std::vector<TestCase> HardestCases(Roller& roller, size_t count, Random& random, Budget& budget);

// None, if there are more than `count`.
std::vector<TestCase> EveryCase(Roller& roller, size_t count, Budget& budget);

// One or none.
std::vector<TestCase> CaseFromRolls(Roller& roller, std::span<const int64_t> rolls);

}  // namespace puzzled::internal
