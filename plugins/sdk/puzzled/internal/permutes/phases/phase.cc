#include "puzzled/internal/permutes/phases/phase.h"

#include <random>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "puzzled/internal/permutes/group/label_set.h"

namespace puzzled::internal {

Phase::Phase(std::span<const Permutation> all_moves, const Subgroup& larger,
             std::shared_ptr<const Subgroup> smaller, double colourings)
    : smaller_(std::move(smaller)),
      colourings_(colourings),
      name_(absl::StrCat(" phase ", larger.moves.size(), " to ", smaller_->moves.size())) {
  std::mt19937_64 random(1);
  Labels own_place(larger.orbits.size());
  for (size_t place = 0; place < own_place.size(); ++place) {
    if (absl::c_count(larger.orbits, larger.orbits[place]) == 1) continue;
    own_place[place] = places_.size();
    places_.push_back(place);
    weights_.push_back(random());
  }
  for (const MoveIndex index : larger.moves) {
    Move& move = moves_.emplace_back(Move{index, all_moves[index]});
    move.may_be_last = !absl::c_binary_search(smaller_->moves, index);
    for (const uint8_t place : places_) {
      const uint8_t from = own_place[move.places[place]];
      const uint8_t to = own_place[place];
      if (from != to) move.shifts.push_back({weights_[to] - weights_[from], from, to});
    }
  }
  FindFollowers();
}

// A pair of moves is needless if one move or none does the same, or the same pair the other way.
// The puzzle's MovePruning will not do here: it may refuse a sequence in favour of one whose moves
// are not all in this subgroup.
void Phase::FindFollowers() {
  LabelSet shorter(smaller_->orbits.size());
  shorter.Add(Identity(smaller_->orbits.size()));
  for (const Move& move : moves_) shorter.Add(move.places);
  for (size_t first = 0; first < moves_.size(); ++first) {
    for (size_t second = 0; second < moves_.size(); ++second) {
      const Permutation both = Apply(moves_[first].places, moves_[second].places);
      const bool is_reordered =
          second < first && Commute(moves_[first].places, moves_[second].places);
      if (!is_reordered && !shorter.Find(both)) moves_[first].followers.push_back(second);
    }
  }
}

Phase::Colouring Phase::ColouringOf(LabelSpan state) const {
  Colouring colouring;
  for (size_t place = 0; place < places_.size(); ++place) {
    colouring[place] = smaller_->orbits[state[places_[place]]];
  }
  return colouring;
}

uint64_t Phase::Hash(const Colouring& colouring) const {
  uint64_t hash = 0;
  for (size_t place = 0; place < places_.size(); ++place) {
    hash += colouring[place] * weights_[place];
  }
  return hash;
}

}  // namespace puzzled::internal
