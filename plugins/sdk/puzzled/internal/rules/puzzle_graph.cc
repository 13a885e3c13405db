#include "puzzled/internal/rules/puzzle_graph.h"

namespace puzzled::internal {

void RefuseUnrankedClass() {
  throw Contradiction(
      "the start's canonical state has a rank, but another canonical state has none");
}

void RefuseRank(uint64_t rank, uint64_t count) {
  throw Contradiction("a state has rank ", rank, ", but StateCount is ", count);
}

}  // namespace puzzled::internal
