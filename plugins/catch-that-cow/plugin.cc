#include "plugins/catch-that-cow/catch_that_cow.h"

namespace puzzled {

struct Poj3278 {
  static constexpr char kName[] = "poj3278";
  static constexpr char kSummary[] =
      "N K, to the end of the file; prints the steps (also HDU 2717)";

  static void Case(auto& values, CatchThatCow& cow) { values(cow.from, cow.to); }

  static void Print(Output& out, const CatchThatCow& /*cow*/, const Answer& answer) {
    out(answer.steps, '\n');
  }
};

PUZZLED_PLUGIN(CatchThatCow, Poj3278)

}  // namespace puzzled
