// The tags Symmetric, Guided and Facts, and all that a picture can have. Take one stone at a time
// from either of two heaps.

#include "puzzled/checkpoint.h"
#include "puzzled/plugin.h"

static_assert(std::is_integral_v<decltype(puzzled::StatesExpanded())>);

struct Heaps {
  static constexpr char kName[] = "heaps";
  static constexpr char kSummary[] = "Take all the stones";
  static constexpr char kExample[] = "2 right=3";
  using State = std::array<int, 2>;

  int left = 2;
  int right = 2;

  void Parameters(auto declare) {
    declare("left", left, puzzled::Bounds{0, 9}, "the stones of one heap");
    declare.ByName("right", right, puzzled::Bounds{0, 9}, "those of the other");
  }

  absl::Status Prepare() {
    puzzled::Checkpoint(sizeof(State));
    return absl::OkStatus();
  }

  State Start() const { return {left, right}; }
  bool IsGoal(State heaps) const { return heaps == State{}; }
  std::string Text(State heaps) const { return absl::StrCat(heaps[0], "/", heaps[1]); }

  void Moves(State heaps, auto move) const {
    if (heaps[0] > 0) move(State{heaps[0] - 1, heaps[1]}, "L");
    if (heaps[1] > 0) move(State{heaps[0], heaps[1] - 1}, "R");
  }

  State Canonical(State heaps) const {
    std::ranges::sort(heaps);
    return heaps;
  }

  std::array<int, 2> Guess(State heaps) const { return {heaps[0] + heaps[1], heaps[0]}; }

  puzzled::Facts InstanceFacts() const {
    return {.goals = true,
            .reversible = false,
            .reverse_moves = false,
            .ranks = false,
            .lower_bound = false,
            .leaps = false,
            .walker = false,
            .shortcut = false,
            .permutes = false,
            .symmetric = true,
            .guided = true,
            .counts_classes = left == right,
            .min_cost = 0,
            .watched = {}};
  }

  std::vector<std::string> KnownSolution() const {
    std::vector<std::string> moves(left, "L");
    moves.insert(moves.end(), right, "R");
    return moves;
  }

  puzzled::Picture Draw(State heaps) const {
    puzzled::Picture picture = {.width = 2, .height = 1, .goal = "Take all the stones."};
    picture.Add({.x = 0, .label = absl::StrCat(heaps[0]), .id = "left", .rgb = 0x808080});
    picture.Add({.x = 1, .label = absl::StrCat(heaps[1]), .id = "right", .symbol = "*"});
    if (heaps[0] > 0) picture.AddAim({.move = "L", .from = "left", .to = "right"});
    if (heaps[0] > 0) picture.Label("L", "Left");
    if (heaps[1] > 0) picture.AddAim({.move = "R", .from = "right", .by = {0, 1}});
    return picture;
  }

  void Randomize(puzzled::Dice& dice) {
    dice(left, 0, 9);
    if (!dice.KeepsSize()) dice(right, 0, 9);
  }
};

PUZZLED_PLUGIN(Heaps, puzzled::Symmetric, puzzled::Guided, puzzled::Facts)
