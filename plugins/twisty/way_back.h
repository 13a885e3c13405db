// Takes a scramble back with the moves that a solution may use. Where a turn is none of those, as L
// is on the 4x4x4, a move has its effect but for the way that the puzzle is held.

#pragma once

#include <ranges>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "plugins/twisty/moves.h"
#include "puzzled/checkpoint.h"

namespace puzzled::twisty {

class WayBack {
 public:
  WayBack(const Definition& definition, const std::vector<Move>& moves)
      : definition_(definition), hold_(NoShuffle(definition.solved.size())) {
    constexpr size_t kMaxStickersKept = 1 << 20;
    if (moves.size() * hold_.size() > kMaxStickersKept) return;
    words_[hold_] = {};
    for (const Move& move : moves) words_.try_emplace(*move.shuffle, std::vector{move.name});
    // A slice, or a half turn where only quarter turns count, takes two moves.
    if (moves.size() * moves.size() * hold_.size() > kMaxStickersKept) return;
    for (const Move& first : moves) {
      for (const Move& second : moves) {
        words_.try_emplace(Shuffled(*first.shuffle, *second.shuffle),
                           std::vector{first.name, second.name});
      }
    }
  }

  // Empty if some turn cannot be taken back, or if the puzzle is huge.
  std::vector<std::string> Of(const std::vector<Turn>& scramble) && {
    std::vector<std::string> names;
    for (const Turn& turn : std::views::reverse(scramble)) {
      Checkpoint();
      const std::vector<std::string>* const word = Undo(turn);
      if (word == nullptr) return {};
      names.insert(names.end(), word->begin(), word->end());
    }
    return names;
  }

 private:
  // The fewest moves that lead to the state before the turn, held in any way.
  const std::vector<std::string>* Undo(const Turn& turn) {
    const BaseMove& base = *definition_.FindMove(turn.name);
    const Shuffle undo = Shuffled(Inverse(hold_), base.Power(-turn.amount));
    std::vector<Shuffle> holds = {hold_};
    if (base.kind == BaseMove::kRotation) holds.push_back(Shuffled(base.Power(turn.amount), hold_));
    holds.insert(holds.end(), definition_.holds.begin(), definition_.holds.end());
    const std::vector<std::string>* best = nullptr;
    for (const Shuffle& hold : holds) {
      const auto found = words_.find(Shuffled(undo, hold));
      if (found == words_.end() || (best != nullptr && best->size() <= found->second.size())) {
        continue;
      }
      best = &found->second;
      hold_ = hold;
      if (best->size() <= 1) break;
    }
    return best;
  }

  static Shuffle Inverse(const Shuffle& shuffle) {
    Shuffle inverse(shuffle.size());
    for (size_t place = 0; place < shuffle.size(); ++place) inverse[shuffle[place]] = place;
    return inverse;
  }

  const Definition& definition_;
  absl::flat_hash_map<Shuffle, std::vector<std::string>> words_;  // By their effects.
  Shuffle hold_;  // It takes the scramble's state so far to the solution's.
};

}  // namespace puzzled::twisty
