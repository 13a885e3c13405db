// Every combination of an instance's abilities, as the bits of a number.

#pragma once

#include <array>

#include "puzzled/tags.h"

namespace puzzled::testing {

inline constexpr std::array kFactBits = {&Facts::goals,  &Facts::reversible,  &Facts::reverse_moves,
                                         &Facts::ranks,  &Facts::lower_bound, &Facts::leaps,
                                         &Facts::walker, &Facts::shortcut};
inline constexpr unsigned kCombinations = 1U << kFactBits.size();

inline Facts FactsFromBits(unsigned bits) {
  Facts facts;
  for (size_t bit = 0; bit < kFactBits.size(); ++bit) {
    facts.*kFactBits[bit] = (bits >> bit & 1) != 0;
  }
  return facts;
}

}  // namespace puzzled::testing
