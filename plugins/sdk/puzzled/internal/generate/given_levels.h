#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "puzzled/internal/budget/reservation.h"
#include "puzzled/internal/solver/instance.h"

namespace puzzled::internal {

// The levels that have been given out, so that none is given twice. With no room, the budget stops.
class GivenLevels {
 public:
  explicit GivenLevels(Budget& budget) : budget_(budget), memory_(budget) {}

  bool Contains(const std::string& text) const { return texts_.contains(text); }
  void Add(const std::string& text);

  // For a puzzle with the tag Symmetric. It adds the level, and returns false if it is an earlier
  // one in disguise: that one's solution, as a row of canonical states, solves it in as few steps.
  // The start alone would not tell, since other parameters may set the goal or the rules.
  bool AddUpToSymmetry(Instance& level, const Path& solution);

 private:
  using Course = std::vector<size_t>;  // The hashes of the canonical texts after each move.

  Budget& budget_;
  Reservation memory_;
  std::set<std::string> texts_;
  std::multimap<std::pair<size_t, size_t>, Course> courses_;  // By the start's hash and the steps.
};

}  // namespace puzzled::internal
