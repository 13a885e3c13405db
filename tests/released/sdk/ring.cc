// The tag Permutes, and cube notation: R turns a ring of five, and S swaps the first two.

#include "puzzled/notation.h"
#include "puzzled/plugin.h"

static_assert(puzzled::kMaxTurns >= 100'000);
static_assert(std::is_class_v<puzzled::Permutes<0, 1>>);

struct Ring {
  static constexpr char kName[] = "ring";
  static constexpr char kSummary[] = "Put a ring of five back in order";
  static constexpr char kExample[] = "[R,S]";
  using State = std::array<uint8_t, 5>;

  std::string scramble;
  State start = {};

  void Parameters(auto declare) { declare.Required("scramble", scramble, "turns of R and S"); }

  static State Turned(State ring, char name) {
    std::rotate(ring.begin(), ring.begin() + 1, name == 'R' ? ring.end() : ring.begin() + 2);
    return ring;
  }

  absl::Status Prepare() {
    const auto is_name = [](absl::string_view name) { return name == "R" || name == "S"; };
    const absl::StatusOr<std::vector<puzzled::Turn>> turns =
        puzzled::ParseTurns(scramble, is_name, "R or S");
    if (!turns.ok()) return turns.status();
    start = Goal();
    for (const puzzled::Turn& turn : *turns) {
      // Ten of either turn change nothing.
      const int64_t times = (turn.amount % 10 + 10) % 10;
      for (int64_t i = 0; i < times; ++i) start = Turned(start, turn.name[0]);
    }
    return absl::OkStatus();
  }

  State Start() const { return start; }
  State Goal() const { return {0, 1, 2, 3, 4}; }

  void Moves(State ring, auto move) const {
    move(Turned(ring, 'R'), "R");
    move(Turned(ring, 'S'), "S");
  }

  std::string Text(State ring) const {
    std::string text;
    for (const int label : ring) absl::StrAppend(&text, label);
    return text;
  }
};

PUZZLED_PLUGIN(Ring, puzzled::Permutes<>)
