// Cross a grid from corner to corner, paying for each cell that is entered.

#include "tests/benchmarks/cost_grid.h"

#include "puzzled/plugin.h"

namespace puzzled::testing {

struct CostGrid {
  static constexpr char kName[] = "cost-grid";
  static constexpr char kSummary[] = "Cross a grid of random costs";
  static constexpr char kExample[] = "1 9";
  using State = int;

  int least = 1;
  int most = 9;
  std::vector<uint8_t> costs;

  void Parameters(auto declare) {
    declare("least", least, Bounds{0, 1}, "the least that a cell costs");
    declare("most", most, Bounds{1, 255}, "the most");
  }

  absl::Status Prepare() {
    costs = GridCosts(least, most);
    return absl::OkStatus();
  }

  static State Start() { return 0; }
  static State Goal() { return kGridSide * kGridSide - 1; }
  static std::string Text(State cell) { return absl::StrCat(cell); }

  void Moves(State cell, auto move) const {
    ForEachSide(cell, [&](State next, char way) { move(next, Cost{costs[next]}, way); });
  }

  uint64_t StateCount() const { return costs.size(); }
  static uint64_t Rank(State cell) { return cell; }
  static State Unrank(uint64_t rank) { return static_cast<State>(rank); }
};

PUZZLED_PLUGIN(CostGrid, Costs)

}  // namespace puzzled::testing
