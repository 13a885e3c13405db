#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "puzzled/internal/waves/state_hash.h"
#include "puzzled/internal/waves/state_map.h"

namespace puzzled::internal {

template <typename State>
concept SmallState = std::is_trivially_destructible_v<State> && sizeof(State) <= 8;

template <typename State>
struct Arrival {
  State state;
  StateId parent;
};

// Most moves of a breadth-first search lead to a state that it saw a moment ago. This drops those
// with no branch and no miss of the cache, and gathers the rest, in order, for the real table.
template <SmallState State>
class RecentFilter {
 public:
  static constexpr size_t kCapacity = 256;

  // `seen` is any state that the search has seen.
  explicit RecentFilter(const State& seen) { recent_.fill(seen); }

  // Returns the new number of arrivals, of which there were `count`: fewer than kCapacity. The
  // caller keeps the count so that it can stay in a register.
  size_t Offer(const State& state, StateId parent, size_t count) {
    State& recent = recent_[HashState(state) >> (64 - kIndexBits)];
    arrivals_[count] = {state, parent};
    count += recent == state ? 0 : 1;
    recent = state;
    return count;
  }

  std::span<const Arrival<State>> arrivals(size_t count) const { return {arrivals_.data(), count}; }

 private:
  static constexpr int kIndexBits = 13;

  std::array<State, size_t{1} << kIndexBits> recent_;
  std::array<Arrival<State>, kCapacity> arrivals_;
};

}  // namespace puzzled::internal
