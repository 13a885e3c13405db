#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "puzzled/internal/permutes/group/move_pruning.h"
#include "puzzled/internal/permutes/group/pieces.h"
#include "puzzled/internal/permutes/spheres/symmetries.h"

namespace puzzled::internal {

// A hash that is the same for a whole class of states: the images of one under some symmetries, and
// their inverses if no two pieces are alike. All of a class are equally far from the goal.
//
// Each symmetry has a lane of one byte, which holds a sum of random terms for the pieces of that
// image. A symmetry only reorders the lanes, and the hash is a sum over the lanes, so no image is
// ever made. A move changes only the terms of the pieces that it shifts.
class ClassHash {
 public:
  static constexpr size_t kLanes = 64;

  struct alignas(kLanes) Lanes {
    std::array<uint8_t, kLanes> bytes;
  };

  // They all give the same hashes.
  enum class Instructions { kPortable, kAvx2 };
  static Instructions FastestInstructions();

  // `symmetries` are a group of at most kLanes.
  ClassHash(std::span<const Permutation> moves, const Pieces& pieces,
            std::span<const Symmetry> symmetries,
            Instructions instructions = FastestInstructions());

  bool joins_inverses() const { return joins_inverses_; }
  uint64_t bytes() const { return terms_.size() * sizeof(Lanes); }

  // These take the colours of a state that the goal reaches.
  uint64_t Hash(LabelSpan colours) const;

  // Writes the hash of the state after each of the moves.
  void HashAfter(LabelSpan colours, std::span<const MovePruning::Branch> branches,
                 uint64_t* hashes) const;

 private:
  // A piece is known by its first place, since the colour there decides the others.
  struct Slot {
    uint32_t first_term;
    uint8_t place;
    uint8_t source;  // For a move: the place that the colour comes from.
  };

  struct Move {
    std::vector<Slot> shifted = {};
    size_t family = 0;  // It is the same for moves in a row that shift the same pieces.
  };

  void AddTerms(uint8_t place, const Pieces& pieces, std::span<const Symmetry> symmetries);
  void AddMove(LabelSpan permutation);

  template <typename Sum>
  void HashAfterWith(const uint8_t* colours, std::span<const MovePruning::Branch> branches,
                     uint64_t* hashes) const;
  void HashAfterWithAvx2(const uint8_t* colours, std::span<const MovePruning::Branch> branches,
                         uint64_t* hashes) const;

  Instructions instructions_;
  bool joins_inverses_;
  std::vector<Slot> slots_;
  std::vector<Lanes> terms_;  // By slot, and then by colour.
  std::vector<Move> moves_;
};

}  // namespace puzzled::internal
