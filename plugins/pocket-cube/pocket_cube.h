// The 2 by 2 by 2 cube. It is solved when each face has one colour, whichever way up that is.
//
// A scramble may turn all six faces. Turning one face is the same as turning the opposite one and
// then the whole cube, so a solution needs only U, R and F.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "plugins/pocket-cube/corners.h"
#include "plugins/pocket-cube/net.h"
#include "puzzled/plugin.h"

namespace puzzled {

struct PocketCube {
  static constexpr char kName[] = "pocket-cube";
  static constexpr char kSummary[] = "Solve the 2x2x2 cube";
  static constexpr char kExample[] = "\"R U F' D2\"";
  static constexpr char kScrambleParameter[] = "scramble";
  static constexpr bool kReversible = true;
  using State = uint32_t;  // The rank of its corners.

  enum class Metric { kHalf, kQuarter };

  std::string scramble;
  Metric metric = Metric::kHalf;
  State start = 0;
  Table distances;

  void Parameters(auto declare) {
    declare("scramble", scramble, "turns such as \"R U' F2\", of any of U D L R F B");
    declare("metric", metric, OneOf{"half", "quarter"}, "whether a half turn is one move or two");
  }

  absl::Status Prepare() {
    cube::Corners corners;
    for (absl::string_view rest = scramble;
         !(rest = absl::StripLeadingAsciiWhitespace(rest)).empty();) {
      const size_t face = cube::kFaceNames.find(rest[0]);
      if (face == absl::string_view::npos) {
        return Invalid("scramble: \"", rest.substr(0, rest.find(' ')),
                       "\" is not a turn of U, D, L, R, F or B, such as R, R' or R2");
      }
      rest.remove_prefix(1);
      int quarters = absl::ConsumePrefix(&rest, "2") ? 2 : 1;
      if (absl::ConsumePrefix(&rest, "'") || absl::ConsumePrefix(&rest, "’"))
        quarters = 4 - quarters;
      corners = corners.Then(cube::kFaceTurns[face], quarters);
    }
    start = cube::Anchored(corners).Rank();
    return absl::OkStatus();
  }

  State Start() const { return start; }
  static State Goal() { return 0; }

  void Moves(State state, auto move) const {
    RankMoves()(state, [&, turn = 0](State next) mutable { move(next, cube::kTurnNames[turn++]); });
  }

  void MoreMoves(State state, auto move) const {
    const cube::Corners corners = cube::Corners::Unrank(state);
    for (const int face : {3, 4, 5}) {
      const auto turn = [&](int quarters, const char* suffix) {
        move(cube::Anchored(corners.Then(cube::kFaceTurns[face], quarters)).Rank(),
             cube::kFaceNames[face], suffix);
      };
      turn(1, "");
      turn(3, "'");
      if (metric == Metric::kHalf) turn(2, "2");
    }
  }

  // The piece at each corner, starting with its face that is on the top or the bottom.
  static std::string Text(State state) {
    const cube::Corners corners = cube::Corners::Unrank(state);
    std::string text(8 * 4 - 1, ',');
    for (int place = 0; place < 8; ++place) {
      for (int side = 0; side < 3; ++side) text[4 * place + side] = corners.Sticker(place, side);
    }
    return text;
  }

  static Picture Draw(State state) { return cube::DrawNet(cube::Corners::Unrank(state)); }

  static uint64_t StateCount() { return cube::kOrders * cube::kTwists; }
  static uint64_t Rank(State state) { return state; }
  static State Unrank(uint64_t rank) { return static_cast<State>(rank); }

  struct Mover {
    void operator()(uint64_t rank, auto visit) const {
      const auto& order = tables->order[static_cast<State>(rank) / cube::kTwists];
      const auto& twists = tables->twists[static_cast<State>(rank) % cube::kTwists];
      const auto turns = [&](auto... turn) { (visit(order[turn] + twists[turn]), ...); };
      turns(0, 1, 2, 3, 4, 5);
      if (metric == Metric::kHalf) turns(6, 7, 8);
    }

    const cube::TurnTables* tables;
    Metric metric;
  };
  Mover RankMoves() const { return {&cube::TurnTables::Get(), metric}; }

  void LoadTables(Tables& tables) {
    distances = tables.Distances(metric == Metric::kHalf ? "half" : "quarter", *this);
  }

  std::optional<Steps> Shortcut(State state) const {
    if (!distances) return std::nullopt;
    return distances[state];
  }
};

}  // namespace puzzled
