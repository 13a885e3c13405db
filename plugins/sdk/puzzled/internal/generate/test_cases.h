// Cases for testing a program. Each list is distinct, and means nothing if the budget stops. Large
// cases make it shorter than was wanted.

#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "puzzled/internal/generate/roller.h"

namespace puzzled::internal {

struct TestCase {
  std::string text;
  std::vector<int64_t> rolls;
};

struct WantedCases {
  size_t count;                      // At most.
  std::set<std::string> avoid = {};  // Texts.
};

std::vector<TestCase> RandomCases(Roller& roller, const WantedCases& wanted, Random& random,
                                  Budget& budget);
std::vector<TestCase> BoundaryCases(Roller& roller, const WantedCases& wanted, Random& random,
                                    Budget& budget);
std::vector<TestCase> HardestCases(Roller& roller, const WantedCases& wanted, Random& random,
                                   Budget& budget);

// None, if there are more than are wanted.
std::vector<TestCase> EveryCase(Roller& roller, const WantedCases& wanted, Budget& budget);

// One or none.
std::vector<TestCase> CaseFromRolls(Roller& roller, std::span<const int64_t> rolls);

}  // namespace puzzled::internal
