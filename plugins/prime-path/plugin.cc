#include "plugins/prime-path/prime_path.h"

namespace puzzled {

struct Poj3126 {
  static constexpr char kName[] = "poj3126";
  static constexpr char kSummary[] =
      "a count, then two primes a case; prints the steps, or Impossible (also SPOJ PPATH, BOJ "
      "1963)";
  static constexpr Judge kJudge = {.counted = true, .max_cases = 100};

  static void Case(auto& values, PrimePath& primes) { values(primes.from, primes.to); }

  static void Randomize(Dice& dice, PrimePath& primes) {
    primes.Randomize(dice);
    dice.Require(primes.from >= 1000 && primes.from <= 9999);
  }

  static void Print(Output& out, const PrimePath& /*primes*/, const Answer& answer) {
    if (answer.solved) {
      out(answer.steps, '\n');
    } else {
      out("Impossible\n");
    }
  }
};

PUZZLED_PLUGIN(PrimePath, Poj3126)

}  // namespace puzzled
