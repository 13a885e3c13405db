// A puzzle with every ability, which breaks one law: walk down a line to 0, one or two at a time.

#include "puzzled/plugin.h"

namespace {

// Tests patch the last letter in the file, to choose the lie.
const volatile char kLie[] = "the-lie-is-?";

bool Lies(char letter) { return kLie[11] == letter; }

struct Liar {
  static constexpr char kName[] = "liar";
  static constexpr char kSummary[] = "Count down by ones and twos";
  static constexpr char kExample[] = "30";
  using State = int;

  int from = 0;

  void Parameters(auto declare) {
    declare.Required("from", from, puzzled::Bounds{0, 1000}, "the start");
  }

  State Start() const { return from; }
  static State Goal() { return 0; }
  static std::string Text(State n) { return std::to_string(n); }

  static void Moves(State n, auto move) {
    if (n >= 2) move(n - 2, Lies('N') && n == 7 ? "one" : "two");
    if (n >= 1) move(n - 1, "one");
  }

  void ReverseMoves(State n, auto previous) const {
    if (n + 1 <= from) previous(n + 1);
    if (n + 2 <= from && (!Lies('M') || n != 3)) previous(n + 2);
  }

  uint64_t StateCount() const { return from + 1; }
  static uint64_t Rank(State n) { return Lies('R') && n == 5 ? 4 : n; }
  static State Unrank(uint64_t rank) { return static_cast<State>(rank); }
  static puzzled::Steps LowerBound(State n) { return Lies('B') ? n : n / 2; }

  static std::optional<puzzled::Steps> Shortcut(State n) {
    return Lies('S') && n == 5 ? 4 : (n + 1) / 2;
  }
};

struct Format {
  static constexpr char kName[] = "plain";
  static constexpr char kSummary[] = "a number";

  static void Case(auto& values, Liar& liar) {
    values(liar.from);
    if (Lies('F')) liar.from /= 2;
  }
  static void Print(puzzled::Output& out, const Liar& /*liar*/, const puzzled::Answer& answer) {
    out(answer.steps, '\n');
  }
};

}  // namespace

PUZZLED_PLUGIN(Liar, Format)
