// A puzzle with costs: go down a line to 0. One step costs `one`, and two at once cost `two`.

#include "puzzled/plugin.h"

namespace {

// Tests patch the last letter in the file, to choose the lie.
const volatile char kLie[] = "the-lie-is-?";

bool Lies(char letter) { return kLie[11] == letter; }

struct Toll {
  static constexpr char kName[] = "toll";
  static constexpr char kSummary[] = "Count down by ones and twos, at a price";
  static constexpr char kExample[] = "9 2 3";
  static constexpr char kStartParameter[] = "from";
  using State = int;

  int from = 0;
  int64_t one = 2;
  int64_t two = 3;

  void Parameters(auto declare) {
    declare.Required("from", from, puzzled::Bounds{0, 1000}, "the start");
    declare("one", one, puzzled::Bounds{.min = 0}, "the cost of one step");
    declare("two", two, puzzled::Bounds{.min = 0}, "the cost of two");
  }

  State Start() const { return from; }
  static bool IsGoal(State n) { return n == 0; }
  static std::string Text(State n) { return std::to_string(n); }
  bool UnitCosts() const { return (one == 1 && two == 1) || (Lies('U') && from < 9); }

  void Moves(State n, auto move) const {
    if (n >= 2) move(n - 2, puzzled::Cost{Lies('N') && n == 11 ? -1 : two}, "two");
    if (n >= 1) move(n - 1, puzzled::Cost{one}, "one");
  }

  // In steps it would be true.
  puzzled::Steps LowerBound(State n) const { return Lies('B') ? n / 2 : 0; }

  void Randomize(puzzled::Dice& dice) { dice(from, 0, 30); }
};

struct Route {
  static constexpr char kName[] = "route";
  static constexpr char kSummary[] =
      "the start and the two costs; prints the cost, the steps and the moves";
  static constexpr puzzled::Judge kJudge = {.prints = puzzled::Judge::kMoves,
                                            .accepts = puzzled::Judge::kAnyShortest};

  static void Case(auto& values, Toll& toll) { values(toll.from, toll.one, toll.two); }

  static void Print(puzzled::Output& out, const Toll& /*toll*/, const puzzled::Answer& answer) {
    out(answer.cost, ' ', answer.steps);
    for (const std::string& move : answer.moves) out(' ', move);
    out('\n');
  }

  static void Scan(puzzled::Words& words, puzzled::Answer& answer) {
    answer.solved = true;
    answer.cost = words.Count();
    answer.steps = words.Count();
    while (words.ok() && std::ssize(answer.moves) < answer.steps) {
      answer.moves.emplace_back(words.Next());
    }
  }
};

}  // namespace

PUZZLED_PLUGIN(Toll, Route, puzzled::Costs)
