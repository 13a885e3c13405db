// A puzzle whose start is given as the moves that lead to it from the goal.

#include "puzzled/plugin.h"

struct Dial {
  static constexpr char kName[] = "scramble";
  static constexpr char kSummary[] = "Turn a dial back to 0";
  static constexpr char kExample[] = "\"on on\"";
  static constexpr char kScrambleParameter[] = "turns";
  static constexpr bool kReversible = true;
  using State = int;

  std::vector<std::string> turns;

  void Parameters(auto declare) { declare("turns", turns, puzzled::OneOf{"on", "back"}, "from 0"); }

  State Start() const {
    State at = 0;
    for (const std::string& turn : turns) at = (at + (turn == "on" ? 1 : 11)) % 12;
    return at;
  }
  static State Goal() { return 0; }
  static std::string Text(State at) { return std::to_string(at); }

  static uint64_t StateCount() { return 12; }
  static uint64_t Rank(State at) { return at; }
  static State Unrank(uint64_t rank) { return static_cast<State>(rank); }
  static int GraphKey() { return 0; }

  static void Moves(State at, auto move) {
    move((at + 1) % 12, "on");
    move((at + 11) % 12, "back");
  }
};

PUZZLED_PLUGIN(Dial)
