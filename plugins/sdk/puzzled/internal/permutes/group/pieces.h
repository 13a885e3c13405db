#pragma once

#include <optional>
#include <span>
#include <vector>

#include "puzzled/internal/permutes/group/label_set.h"

namespace puzzled::internal {

// The different orders of these labels.
double CountOrders(LabelSpan labels);

// A group's orbits, and its pieces: the places whose labels always move together, as the stickers
// of one corner of a cube do. They tell equal labels apart, since no label can leave its orbit or
// its piece. Labels that even those do not tell apart have the same colour.
class Pieces {
 public:
  Pieces(std::span<const Permutation> generators, LabelSpan goal);

  // Colours are numbered from 0, in the order of their first places in the goal.
  const Labels& goal_colours() const { return goal_colours_; }

  // Nullopt if the state has not the goal's colours, so that no member of the group joins the two.
  std::optional<Labels> ColoursOf(LabelSpan state) const;

  // The places whose labels move with this one's, itself included.
  LabelSpan mates(size_t place) const { return mates_[place]; }

  bool ShareOrbit(size_t place, size_t other) const { return orbits_[place] == orbits_[other]; }

  // The ways to put the pieces in the places of their orbits, each of them any way round.
  double CountArrangements() const;

 private:
  // Writes the place's orbit and the labels of its piece, and then zeros.
  void Describe(LabelSpan state, size_t place, Labels& description) const;

  std::vector<uint8_t> orbits_;
  std::vector<Labels> mates_;  // In an order that the group keeps.
  size_t description_size_ = 1;
  LabelSet colours_;  // Their descriptions.
  Labels goal_colours_;
  Labels counts_;  // By colour.
};

}  // namespace puzzled::internal
