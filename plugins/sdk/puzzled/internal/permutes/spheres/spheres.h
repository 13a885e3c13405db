#pragma once

#include <memory>
#include <span>
#include <vector>

#include "puzzled/internal/permutes/group/move_pruning.h"
#include "puzzled/internal/permutes/spheres/class_hash.h"
#include "puzzled/internal/tables/builder.h"

namespace puzzled::internal {

// The sphere of radius r is the states that are just r moves from the goal. This lists the classes
// of one into a Bloom filter, for a puzzle with one context whose moves can all be undone. It lists
// some nearer states too. Thread-safe.
class Spheres {
 public:
  // No search gets this far from the goal, unless its puzzle has very few moves.
  static constexpr int kMaxRadius = 64;

  // It means nothing if the budget stops.
  Spheres(const MoveSystem& system, const Pieces& pieces, Budget& budget);

  const std::vector<Permutation>& moves() const { return moves_; }
  const MovePruning& pruning() const { return pruning_; }
  const ClassHash& hash() const { return hash_; }
  const Labels& goal() const { return goal_; }
  size_t symmetries() const { return symmetries_.size(); }

  // The sequences of that many moves that a search tries from one state.
  double CountSequences(int length) const;

  // The states that Fill enters, and about how many classes they make.
  double CountEntries(int radius) const { return entries_[radius]; }
  double CountClasses(int radius) const;

  void Fill(int radius, std::span<uint64_t> words, uint32_t threads, BuildStatus& status) const;

 private:
  class Filler;

  // A move that leads outwards from one of the last layer's states.
  struct Spoke {
    uint32_t state;
    MovePruning::Branch branch;
  };

  Labels LeastImage(LabelSpan colours) const;
  void FindLayers(Budget& budget);
  void CountAll();

  const std::vector<Permutation> moves_;
  const Labels goal_;
  const MovePruning pruning_;
  const std::vector<Symmetry> symmetries_;
  std::vector<Permutation> image_sources_;  // The inverse of each symmetry's places.
  const ClassHash hash_;

  // The first few spheres exactly, with one state for all its images. Larger ones are listed by
  // going on from these, which spares all the other images.
  LabelSet near_;
  std::vector<uint32_t> layer_starts_;  // In `near_`, and then its size.
  std::vector<Spoke> spokes_;

  std::vector<double> sequences_;  // By length.
  std::vector<double> entries_;    // By radius.
};

}  // namespace puzzled::internal
