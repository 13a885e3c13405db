// The moves that a solution may use.

#pragma once

#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "plugins/twisty/definition.h"
#include "puzzled/notation.h"
#include "puzzled/parameters.h"

namespace puzzled::twisty {

struct Move {
  std::string name;
  const BaseMove* base;
  const Shuffle* shuffle;
};

inline absl::StatusOr<std::vector<Turn>> ReadTurns(absl::string_view text,
                                                   const Definition& definition) {
  constexpr size_t kMaxNamed = 30;
  std::string expected = "one of the moves";
  for (size_t index = 0; index < std::min(definition.moves.size(), kMaxNamed); ++index) {
    absl::StrAppend(&expected, " ", definition.moves[index].name);
  }
  if (definition.moves.size() > kMaxNamed) expected += " and so on";
  const auto is_name = [&](absl::string_view name) { return definition.FindMove(name) != nullptr; };
  return ParseTurns(text, is_name, expected,
                    definition.cube_side > 0 ? Joining::kAnywhere : Joining::kAfterMark);
}

// The powers of each turn in `only`, or of every move if that is empty. With `quarter`, they are
// just the turn and its inverse.
inline absl::StatusOr<std::vector<Move>> ListMoves(const Definition& definition,
                                                   absl::string_view only, bool quarter) {
  absl::StatusOr<std::vector<Turn>> turns = ReadTurns(only, definition);
  if (!turns.ok()) return turns.status();
  if (turns->empty()) {
    for (const BaseMove& base : definition.moves) {
      if (base.kind == BaseMove::kMove) turns->push_back({base.name});
    }
  }
  if (turns->size() > kMaxMoves) return Invalid("it lists over ", kMaxMoves, " moves");
  std::vector<Move> moves;
  std::set<std::string> names;
  for (const Turn& turn : *turns) {
    const BaseMove& base = *definition.FindMove(turn.name);
    const int64_t order = std::ssize(base.powers);
    const int64_t stride = std::gcd(turn.amount, order);
    for (int64_t power = stride; power < order; power += stride) {
      const bool is_one_turn =
          (power - turn.amount) % order == 0 || (power + turn.amount) % order == 0;
      if (quarter && !is_one_turn) continue;
      const Move move = {base.NameOf(power), &base, &base.Power(power)};
      if (names.insert(move.name).second) moves.push_back(move);
    }
  }
  return moves;
}

}  // namespace puzzled::twisty
