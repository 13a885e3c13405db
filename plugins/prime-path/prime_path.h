// Turn one prime into another by changing one digit a step. Every number on the way is a prime of
// the same length, with no leading zero.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "plugins/prime-path/digit_columns.h"
#include "plugins/prime-path/primality.h"
#include "puzzled/plugin.h"

namespace puzzled {

struct PrimePath {
  static constexpr char kName[] = "prime-path";
  static constexpr char kSummary[] = "Turn one prime into another, one digit and one prime a step";
  static constexpr char kExample[] = "1033 8179";
  static constexpr char kStartParameter[] = "from";
  static constexpr bool kReversible = true;
  using State = uint64_t;

  uint64_t from = 0, to = 0;
  uint64_t first_place = 1;  // The value of the leading digit's place.

  void Parameters(auto declare) {
    constexpr Bounds kUpTo18Digits = {0, 999'999'999'999'999'999};
    declare.Required("from", from, kUpTo18Digits, "the prime to start from");
    declare.Goal("to", to, from, kUpTo18Digits, "the prime to reach, of the same length");
  }

  absl::Status Prepare() {
    if (!primality::IsPrime(from)) return Invalid("from: ", from, " is not prime");
    if (!primality::IsPrime(to)) return Invalid("to: ", to, " is not prime");
    first_place = FirstPlaceOf(from);
    if (to < first_place || to >= first_place * 10) {
      return Invalid("to: ", to, " and ", from, " differ in length; they need as many digits");
    }
    return absl::OkStatus();
  }

  State Start() const { return from; }
  State Goal() const { return to; }

  // Leftmost digit first, digits ascending.
  void Moves(State prime, auto move) const {
    std::array<uint64_t, 18 * 10> changed;
    size_t count = 0;
    for (uint64_t place = first_place; place > 0; place /= 10) {
      const uint64_t rest = prime - prime / place % 10 * place;
      for (uint64_t digit = place == first_place ? 1 : 0; digit <= 9; ++digit) {
        changed[count] = rest + digit * place;
        count += changed[count] != prime ? 1 : 0;
      }
    }
    primality::ForEachPrime({changed.data(), count}, move);
  }

  std::string Text(State prime) const { return absl::StrCat(prime); }

  // The prime, over the one that it is to become.
  Picture Draw(State prime) const {
    const std::string digits = Text(prime);
    const std::string wanted = Text(to);
    Picture picture = {.width = std::ssize(digits), .height = 2};
    for (int x = 0; x < picture.width; ++x) {
      picture.Add({.x = x,
                   .label = {digits[x]},
                   .color = digits[x] == wanted[x] ? Cell::kGreen : Cell::kNeutral});
      picture.Add(
          {.x = x, .y = 1, .label = {wanted[x]}, .kind = Cell::kSpace, .color = Cell::kGreen});
    }
    picture.goal = absl::StrCat("Reach ", to, " through primes, a digit at a time.");
    return picture;
  }

  // Of four digits, unless another length is given.
  void Randomize(Dice& dice) {
    uint64_t given = 1000;
    if (!dice.IsFree(to) || dice.KeepsSize()) given = to;
    if (!dice.IsFree(from)) given = from;
    const uint64_t least = FirstPlaceOf(given);
    if (dice.IsFree(from)) from = RandomPrime(dice, least);
    if (dice.IsFree(to)) to = RandomPrime(dice, least);
  }

  // Each digit that differs takes a move.
  Steps LowerBound(State prime) const {
    Steps differing = 0;
    for (uint64_t goal = to; goal > 0; goal /= 10, prime /= 10) {
      if (prime % 10 != goal % 10) ++differing;
    }
    return differing;
  }
  static DigitColumns BoundTo(const std::vector<State>& primes) { return DigitColumns(primes); }

  uint64_t StateCount() const { return 9 * first_place; }
  uint64_t Rank(State prime) const { return prime - first_place; }
  State Unrank(uint64_t rank) const { return first_place + rank; }
  uint64_t GraphKey() const { return first_place; }

 private:
  static uint64_t FirstPlaceOf(uint64_t number) {
    uint64_t place = 1;
    while (place * 10 <= number) place *= 10;
    return place;
  }

  // As long as `least`, a power of ten; or rarely longer. Up to four digits each has its own roll.
  static uint64_t RandomPrime(Dice& dice, uint64_t least) {
    static const std::vector<uint64_t> kSmall = [] {
      std::vector<uint64_t> primes;
      for (uint64_t n = 0; n < primality::kSieve.size(); ++n) {
        if (primality::kSieve[n]) primes.push_back(n);
      }
      return primes;
    }();
    if (least < primality::kSieve.size()) {
      const auto first = std::lower_bound(kSmall.begin(), kSmall.end(), least);
      return first[dice.Between(0, std::lower_bound(first, kSmall.end(), 10 * least) - first - 1)];
    }
    uint64_t prime = least + dice.Between(0, 9 * static_cast<int64_t>(least));
    while (!primality::IsPrime(prime)) ++prime;
    return prime;
  }
};

}  // namespace puzzled
