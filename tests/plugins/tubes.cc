// A symmetric puzzle: move one ball at a time, onto its own colour or into an empty tube, until
// each colour has a tube to itself. A tube holds `depth` balls.

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "puzzled/plugin.h"

namespace {

// Tests patch the last letter in the file, to choose the lie.
const volatile char kLie[] = "the-lie-is-?";

bool Lies(char letter) { return kLie[11] == letter; }

struct Tubes {
  static constexpr char kName[] = "tubes";
  static constexpr char kSummary[] = "Sort balls by their colours";
  static constexpr char kExample[] = "BA,,AB";
  static constexpr char kStartParameter[] = "tubes";
  using State = std::vector<std::string>;

  std::string tubes;
  size_t depth = 2;

  void Parameters(auto declare) {
    declare.Required("tubes", tubes, "each from the bottom, with commas between them");
    declare("depth", depth, puzzled::Bounds{2, 4}, "how many balls a tube holds");
  }

  State Start() const { return absl::StrSplit(tubes, ','); }
  static std::string Text(const State& state) { return absl::StrJoin(state, ","); }

  bool IsGoal(const State& state) const {
    if (Lies('G') && !state[0].empty()) return false;
    return std::ranges::all_of(state, [&](const std::string& tube) {
      return tube.empty() || tube == std::string(depth, tube[0]);
    });
  }

  void Moves(const State& state, auto move) const {
    for (size_t from = 0; from < state.size(); ++from) {
      for (size_t to = 0; to < state.size(); ++to) {
        if (from == to || state[from].empty() || state[to].size() >= depth) continue;
        if (!state[to].empty() && state[to].back() != state[from].back()) continue;
        if (Lies('M') && to == 0) continue;
        State next = state;
        next[to] += next[from].back();
        next[from].pop_back();
        move(next, from + 1, ">", to + 1);
      }
    }
  }

  static State Canonical(State state) {
    if (Lies('I')) {
      std::ranges::reverse(state);
    } else {
      std::ranges::sort(state);
    }
    return state;
  }

  void Randomize(puzzled::Dice& dice) {
    if (!dice.IsFree(tubes)) return;
    std::string balls = std::string(depth, 'A') + std::string(depth, 'B');
    dice.Shuffle(balls.begin(), balls.end());
    State state = {balls.substr(0, depth), balls.substr(depth), ""};
    dice.Shuffle(state.begin(), state.end());
    tubes = Text(state);
  }
};

}  // namespace

PUZZLED_PLUGIN(Tubes, puzzled::Symmetric)
