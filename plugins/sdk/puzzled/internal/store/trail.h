#pragma once

#include <vector>

#include "puzzled/internal/budget/chunked_vector.h"
#include "puzzled/internal/rules/puzzle_graph.h"
#include "puzzled/internal/store/batch.h"

namespace puzzled::internal {

// How a breadth-first search first came to each state, in about a byte. That is enough because the
// parents come in order, so each is the one before or close behind it.
class Trail {
 public:
  struct Arrival {
    uint64_t parent;
    MoveIndex move;
  };

  explicit Trail(Budget& budget) : bytes_(budget), memory_(budget) {}

  // Adds the batch's arrivals. With no room, the budget stops.
  void Add(const Batch& batch);

  // Counted from the first that was added.
  Arrival operator[](uint64_t index) const;

 private:
  // Reading can begin here.
  struct Mark {
    size_t offset;
    uint64_t parent;
  };

  void Put(uint64_t number);
  uint64_t Take(size_t& offset) const;

  ChunkedVector<uint8_t> bytes_;
  Reservation memory_;
  std::vector<Mark> marks_;
  uint64_t size_ = 0;
  uint64_t last_parent_ = 0;
};

}  // namespace puzzled::internal
