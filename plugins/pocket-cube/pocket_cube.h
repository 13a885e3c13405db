// The 2 by 2 by 2 cube. It is solved when each face has one colour, whichever way up that is.
//
// A scramble may turn all six faces. Turning one face is the same as turning the opposite one and
// then the whole cube, so a solution needs only U, R and F.

#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "plugins/pocket-cube/net.h"
#include "plugins/pocket-cube/scramble.h"
#include "plugins/pocket-cube/stickers.h"
#include "puzzled/plugin.h"

namespace puzzled {

struct PocketCube {
  static constexpr char kName[] = "pocket-cube";
  static constexpr char kSummary[] = "Solve the 2x2x2 cube";
  static constexpr char kExample[] = "\"R U F' D2\"";
  static constexpr char kScrambleParameter[] = "scramble";
  static constexpr bool kReversible = true;
  using State = cube::Stickers;

  enum class Metric { kHalf, kQuarter };

  // What follows a face's name, by the number of quarter turns.
  static constexpr std::array kAmounts = {"", "", "2", "'"};

  std::string scramble;
  Metric metric = Metric::kHalf;
  State start = {};

  void Parameters(auto declare) {
    declare("scramble", scramble,
            "turns such as \"R U' F2\", or the 24 stickers in the order URFDLB");
    declare("metric", metric, OneOf{"half", "quarter"}, "whether a half turn is one move or two");
  }

  absl::Status Prepare() {
    const absl::StatusOr<State> scrambled = cube::Scrambled(scramble);
    if (!scrambled.ok()) return Invalid("scramble: ", scrambled.status().message());
    start = cube::Anchored(*scrambled);
    return absl::OkStatus();
  }

  State Start() const { return start; }
  static State Goal() { return cube::Solved(); }

  bool IsOneMove(size_t quarters) const { return quarters != 2 || metric == Metric::kHalf; }

  void Moves(const State& state, auto move) const {
    for (const size_t quarters : {1, 3, 2}) {
      if (!IsOneMove(quarters)) continue;
      for (size_t face = 0; face < 3; ++face) {
        move(cube::Turned(state, face, quarters), cube::kFaces[face], kAmounts[quarters]);
      }
    }
  }

  void MoreMoves(const State& state, auto move) const {
    for (size_t face = 3; face < 6; ++face) {
      for (const size_t quarters : {1, 3, 2}) {
        if (!IsOneMove(quarters)) continue;
        const State next = cube::Anchored(cube::Turned(state, face, quarters));
        move(next, cube::kFaces[face], kAmounts[quarters]);
      }
    }
  }

  // The piece at each corner, starting with its face that is on the top or the bottom.
  static std::string Text(const State& state) {
    std::string text(8 * 4 - 1, ',');
    for (size_t place = 0; place < state.size(); ++place) text[place + place / 3] = state[place];
    return text;
  }

  // After L, D or B a state has other names for the colours, but a player's cube keeps its own.
  Picture Draw(const State& state, Played played = {}) const {
    State in_hand = start;
    for (const std::string& move : played.moves) {
      const auto quarters = std::find(kAmounts.begin() + 1, kAmounts.end(), move.substr(1));
      in_hand = cube::Turned(in_hand, cube::kFaces.find(move[0]), quarters - kAmounts.begin());
    }
    Picture picture = cube::DrawNet(cube::NamedLike(state, in_hand));
    for (size_t face = 0; face < 6; ++face) {
      for (const int quarters : {1, 2, 3}) {
        const std::string move = cube::kFaces[face] + std::string(kAmounts[quarters]);
        if (IsOneMove(quarters)) cube::AimTurn(move, face, quarters, picture);
      }
    }
    return picture;
  }
};

}  // namespace puzzled
