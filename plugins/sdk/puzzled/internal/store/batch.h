#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "puzzled/internal/store/records.h"

namespace puzzled::internal {

// The moves from a run of states, in order, as they pass from the rules into a StateStore. The
// vectors keep their length from one use to the next, so each has a count of its own.
struct alignas(64) Batch {
  std::span<const uint32_t> arrivals() const { return {miss_places.data(), arrival_count}; }

  // The moves from the state `first_state + index` are those from here up to ends[index].
  uint32_t MovesBegin(size_t index) const { return index == 0 ? 0 : ends[index - 1]; }

  uint64_t first_state = 0;
  size_t states = 0;
  std::vector<uint64_t> sources;  // A copy of their records, since the store's may move.

  // From the rules. A key is the record by which a state is known. If that is a canonical state's,
  // the member is the real one's.
  size_t moves = 0;
  std::vector<uint32_t> ends;
  std::vector<uint64_t> keys;
  std::vector<uint64_t> members;
  size_t widest = 0;  // In bytes. If that is more than a record holds, the records mean nothing.

  // From the store. A look-up lists the moves that may lead to new states. Adding those leaves the
  // ones that did, in their place.
  std::vector<StateId> ids;
  std::vector<uint32_t> miss_places;
  size_t miss_count = 0;
  size_t arrival_count = 0;
};

}  // namespace puzzled::internal
