// Counts down to 0. Its bound is false only where no variation on its example goes, and its dice do
// not ask whether a parameter is free.

#include "absl/strings/ascii.h"
#include "puzzled/plugin.h"

struct Gambler {
  static constexpr char kName[] = "gambler";
  static constexpr char kSummary[] = "Count down";
  static constexpr char kExample[] = "3";
  using State = int;

  int from = 0, twice = 0;
  std::string word = "Word";

  void Parameters(auto declare) {
    declare.Required("from", from, puzzled::Bounds{0, 1000}, "the start");
    declare("word", word, "of no account");
  }

  absl::Status Prepare() {
    twice = 2 * from;
    absl::AsciiStrToLower(&word);
    return absl::OkStatus();
  }

  State Start() const { return from; }
  static State Goal() { return 0; }
  static std::string Text(State n) { return std::to_string(n); }

  static void Moves(State n, auto move) {
    if (n > 0) move(n - 1);
  }

  static puzzled::Steps LowerBound(State n) { return n == 777 ? 778 : n; }
  void Randomize(puzzled::Dice& dice) { from = dice.Between(0, 1) == 0 ? 3 : 777; }
};

// Writes what Prepare works out, and what it changes.
struct Prepared {
  static constexpr char kName[] = "prepared";
  static constexpr char kSummary[] = "the start, twice that, and the word";

  static void Case(auto& values, Gambler& gambler) {
    values(gambler.from, gambler.twice, gambler.word);
  }
  static void Print(puzzled::Output& out, const Gambler& /*gambler*/,
                    const puzzled::Answer& answer) {
    out(answer.steps, '\n');
  }
};

PUZZLED_PLUGIN(Gambler, Prepared)
