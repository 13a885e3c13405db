// A farmer at X on a number line can step to X-1 or X+1, or jump to 2X, but never goes below 0.
// Reach the cow. A step and a jump each have a cost, which is 1 unless it is given.

#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>

#include "plugins/catch-that-cow/drawing.h"
#include "plugins/catch-that-cow/least_cost.h"
#include "puzzled/plugin.h"

namespace puzzled {

struct CatchThatCow {
  static constexpr char kName[] = "catch-that-cow";
  static constexpr char kSummary[] = "Reach a number by subtracting one, adding one or doubling";
  static constexpr char kExample[] = "5 17";
  static constexpr char kStartParameter[] = "from";
  using State = int64_t;

  static constexpr Bounds kLine = {0, 1'000'000'000'000'000'000};

  // No shortest path goes past twice the cow's place; this only keeps a position within 64 bits.
  static constexpr State kFarthest = std::numeric_limits<State>::max() / 2;

  static constexpr Bounds kCosts = {0, 1'000'000'000};

  int64_t from = 0, to = 0;
  int64_t walk = 1, teleport = 1;

  void Parameters(auto declare) {
    declare.Required("from", from, kLine, "where the farmer is");
    declare.Goal("to", to, from, kLine, "where the cow is");
    declare("walk", walk, kCosts, "the cost of -1 and of +1");
    declare("teleport", teleport, kCosts, "the cost of *2");
  }

  absl::Status Prepare() const {
    if (UnitCosts() || cow::LeastCost<__int128_t>(from, to, walk, teleport) < kDeadEnd) {
      return absl::OkStatus();
    }
    return Invalid("walk: these costs are so large that the cost overflows 64 bits");
  }

  State Start() const { return from; }
  State Goal() const { return to; }
  bool UnitCosts() const { return walk == 1 && teleport == 1; }

  void Moves(State x, auto move) const {
    if (x > 0) move(x - 1, Cost{walk}, "-1");
    if (x < kFarthest) move(x + 1, Cost{walk}, "+1");
    if (2 * x <= kFarthest) move(2 * x, Cost{teleport}, "*2");
  }

  void ReverseMoves(State x, auto previous) const {
    if (x < kFarthest) previous(x + 1);
    if (x > 0) previous(x - 1);
    if (x % 2 == 0) previous(x / 2);
  }

  std::string Text(State x) const { return absl::StrCat(x); }

  Picture Draw(State x) const {
    Picture picture = cow::DrawLine(from, to, x);
    if (x > 0) picture.Label("-1", "− 1");
    if (x < kFarthest) picture.Label("+1", "+ 1");
    if (2 * x <= kFarthest) picture.Label("*2", "× 2");
    return picture;
  }

  void Randomize(Dice& dice) {
    const int64_t usual = dice.KeepsSize() ? std::max<int64_t>(to, 1000) : 100;
    dice.Growing(from, 0, usual, kLine.max);
    dice.Growing(to, 0, usual, kLine.max);
  }

  std::optional<Steps> Shortcut(State x) const { return cow::LeastCost<Steps>(x, to, 1, 1); }

  // It is exact, so a search has only to choose the fewest moves among the cheapest ways.
  Steps LowerBound(State x) const {
    const auto cost = cow::LeastCost<__int128_t>(x, to, walk, teleport);
    return static_cast<Steps>(std::min<__int128_t>(cost, kDeadEnd - 1));
  }

  // A best path walks only to the places that LeastCost tries, so a walk goes on to the next one.
  void Leaps(State x, auto leap) const {
    State below = -1;
    State above = kFarthest;
    const auto max_jumps = static_cast<int>(std::bit_width(static_cast<uint64_t>(to)));
    for (int jumps = 0; jumps <= max_jumps; ++jumps) {
      for (const State place : {to >> jumps, (to >> jumps) + 1}) {
        if (place < x) below = std::max(below, place);
        if (place > x) above = std::min(above, place);
      }
    }
    if (below >= 0) leap(below, WalkCost(x - below), x - below);
    if (above < kFarthest) leap(above, WalkCost(above - x), above - x);
    if (x < to) leap(2 * x, Cost{teleport}, 1);
  }

  static State Stride(State first, State last, State at) { return last > first ? at + 1 : at - 1; }

 private:
  Cost WalkCost(Steps steps) const {
    return Cost{static_cast<Steps>(std::min<__int128_t>(__int128_t{walk} * steps, kDeadEnd))};
  }
};

}  // namespace puzzled
