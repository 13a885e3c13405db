#pragma once

#include <cstddef>
#include <vector>

#include "puzzled/internal/budget/reservation.h"

namespace puzzled::internal {

// Memory for chunks of one alignment, within a budget, that is all freed at once. When it has grown
// large it takes huge pages, since searches read at random and would miss the TLB.
class ChunkArena {
 public:
  explicit ChunkArena(Budget& budget) : budget_(budget), reservation_(budget) {}
  ChunkArena(const ChunkArena&) = delete;
  ChunkArena& operator=(const ChunkArena&) = delete;
  ~ChunkArena();

  // Null if there is no room, and then the budget stops.
  void* Allocate(size_t bytes, size_t alignment);

 private:
  Budget& budget_;
  Reservation reservation_;
  std::vector<void*> blocks_;
  size_t total_bytes_ = 0;
  char* unused_ = nullptr;  // The rest of the last block.
  size_t unused_bytes_ = 0;
};

}  // namespace puzzled::internal
