// Klotski: slide blocks about a tray, until the largest stands at the goal. A move takes one block
// as far as it likes, even round a corner; or with the metric `steps`, by one cell.
//
// A move is named by its block and its steps, as in `A:RD` for right and then down.

#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_replace.h"
#include "plugins/klotski/drawing.h"
#include "plugins/klotski/random_board.h"
#include "plugins/klotski/written_board.h"
#include "puzzled/plugin.h"

namespace puzzled {

struct Klotski {
  static constexpr char kName[] = "klotski";
  static constexpr char kSummary[] = "Slide the blocks aside until the largest can leave";
  static constexpr char kExample[] = "AXXB/AXXB/CDDE/CFGE/H..I";
  static constexpr char kStartParameter[] = "board";
  static constexpr bool kReversible = true;
  using State = klotski::Corners;
  using Cells = klotski::Cells;

  enum class Metric { kMoves, kSteps };

  std::string board;
  Metric metric = Metric::kMoves;
  std::string goal;
  klotski::Tray tray;
  int goal_corner = 0;

  void Parameters(auto declare) {
    declare.Required("board", board,
                     "rows with a letter for each block, . for an empty cell and # for a wall");
    declare("metric", metric, OneOf{"moves", "steps"},
            "whether a block may go any distance in one move, or one cell");
    declare("goal", goal,
            "ROW,COLUMN for the largest block's top left cell; the bottom middle if not given");
  }

  absl::Status Prepare() {
    absl::StatusOr<klotski::Tray> read = klotski::ReadBoard(board);
    if (!read.ok()) return Invalid("board: ", read.status().message());
    tray = *std::move(read);
    const absl::StatusOr<int> corner = klotski::ReadGoal(goal, tray);
    if (!corner.ok()) return Invalid("goal: ", corner.status().message());
    goal_corner = *corner;
    return absl::OkStatus();
  }

  State Start() const { return tray.start; }
  bool IsGoal(const State& state) const { return state[0] == goal_corner; }

  void Moves(const State& state, auto move) const {
    const Cells taken = tray.Taken(state);
    for (size_t index = 0; index < tray.blocks.size(); ++index) {
      const klotski::Block& block = tray.blocks[index];
      const Cells others = taken & ~block.CellsAt(state[index]);
      ForEachPlace(block, state[index], others, [&](int corner, absl::string_view steps) {
        State next = state;
        next[index] = corner;
        move(next, block.letter, ':', steps);
      });
    }
  }

  std::string Text(const State& state) const { return tray.Text(state); }

  // Blocks of one shape play alike, but for the one that has to leave.
  State Canonical(State state) const {
    for (size_t index = 2; index < tray.blocks.size(); ++index) {
      for (size_t at = index; at > 1 && state[at - 1] > state[at]; --at) {
        if (tray.blocks[at - 1].CellsAt(0) != tray.blocks[at].CellsAt(0)) break;
        std::swap(state[at - 1], state[at]);
      }
    }
    return state;
  }

  Picture Draw(const State& state) const {
    Picture picture = klotski::DrawTray(tray, state, goal_corner);
    Moves(state, [&](const State& /*next*/, char letter, char colon, absl::string_view steps) {
      const std::string arrows =
          absl::StrReplaceAll(steps, {{"U", "↑"}, {"D", "↓"}, {"L", "←"}, {"R", "→"}});
      picture.Label(absl::StrCat(std::string{letter, colon}, steps),
                    absl::StrCat(std::string{letter, ' '}, arrows));
    });
    return picture;
  }

  void Randomize(Dice& dice) {
    if (!dice.IsFree(board)) return;
    const absl::StatusOr<klotski::Tray> model =
        klotski::ReadBoard(dice.KeepsSize() ? board : kExample);
    dice.Require(model.ok());
    if (model.ok()) board = klotski::RandomBoard(dice, *model);
  }

 private:
  // Each other place that the block can get to in one move, with the fewest steps that lead there.
  void ForEachPlace(const klotski::Block& block, int start, Cells others, auto visit) const {
    constexpr std::array<std::pair<int, char>, 4> kWays = {
        {{-klotski::kStride, 'U'}, {klotski::kStride, 'D'}, {-1, 'L'}, {1, 'R'}}};
    absl::InlinedVector<std::pair<int, std::string>, 4> places = {{start, ""}};
    Cells seen = Cells{1} << start;
    for (size_t from = 0; from < places.size(); ++from) {
      for (const auto& [offset, way] : kWays) {
        const int corner = places[from].first + offset;
        if (corner < 0 || (seen >> corner & 1) != 0 || (block.CellsAt(corner) & others) != 0) {
          continue;
        }
        seen |= Cells{1} << corner;
        places.emplace_back(corner, places[from].second + way);
        visit(corner, places.back().second);
      }
      if (metric == Metric::kSteps) return;
    }
  }
};

}  // namespace puzzled
