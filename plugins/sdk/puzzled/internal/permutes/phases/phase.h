#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "puzzled/internal/permutes/phases/subgroup_chain.h"

namespace puzzled::internal {

// The puzzle of taking a state from one subgroup into a smaller one. A state is the permutation
// that says where each place's label belongs. Coloured by the smaller subgroup's orbits, it is a
// colouring, and that must become the goal's. Colourings leave out the places that no move here
// touches. Thread-safe.
class Phase {
 public:
  using Colouring = std::array<uint8_t, kMaxPlaces>;

  // The hash of a colouring is a weighted sum, so a move changes only the terms of its own places.
  struct Shift {
    uint64_t weight_change;
    uint8_t from;
    uint8_t to;
  };

  struct Move {
    uint64_t HashAfter(const Colouring& colouring, uint64_t hash) const {
      for (const Shift& shift : shifts) hash += colouring[shift.from] * shift.weight_change;
      return hash;
    }

    // `next` has the colouring before the move.
    void Apply(const uint8_t* colouring, uint8_t* next) const {
      for (const Shift& shift : shifts) next[shift.to] = colouring[shift.from];
    }

    MoveIndex index;  // Among the puzzle's moves.
    Permutation places;
    std::vector<Shift> shifts = {};
    bool may_be_last = false;              // It is not in the smaller subgroup.
    std::vector<uint16_t> followers = {};  // The moves that are worth trying after it.
  };

  Phase(std::span<const Permutation> all_moves, const Subgroup& larger,
        std::shared_ptr<const Subgroup> smaller, double colourings);

  const std::vector<Move>& moves() const { return moves_; }
  size_t places() const { return places_.size(); }
  double colourings() const { return colourings_; }

  // With the model's digest, it names the phase's table.
  const std::string& name() const { return name_; }

  Colouring ColouringOf(LabelSpan state) const;
  Colouring Goal() const { return ColouringOf(Identity(smaller_->orbits.size())); }
  uint64_t Hash(const Colouring& colouring) const;

  bool IsDone(const Permutation& state) const { return smaller_->members.Contains(state); }

 private:
  void FindFollowers();

  std::shared_ptr<const Subgroup> smaller_;
  double colourings_;
  std::string name_;
  Labels places_;  // The puzzle's, for each of a colouring's.
  std::vector<uint64_t> weights_;
  std::vector<Move> moves_;
};

}  // namespace puzzled::internal
