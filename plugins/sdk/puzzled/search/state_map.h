#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "puzzled/internal/state_hash.h"
#include "puzzled/search/budget.h"
#include "puzzled/search/chunked_vector.h"
#include "puzzled/search/zeroed_array.h"

namespace puzzled::internal {

// A state's place in a StateMap.
using StateId = uint32_t;

// The states that a search has seen, each with a label, numbered in the order they came: so it is
// the search's queue as well. Unlike a library's table, it can refuse to grow, and can be cancelled
// while it does.
template <typename State, typename Label>
class StateMap {
 public:
  explicit StateMap(Budget& budget) : budget_(budget), entries_(budget) {
    if constexpr (!std::is_trivially_destructible_v<State>) budget.WatchHeap();
  }

  StateId size() const { return static_cast<StateId>(entries_.size()); }
  const State& state(StateId id) const { return entries_[id].state; }
  const Label& label(StateId id) const { return entries_[id].label; }
  Label& label(StateId id) { return entries_[id].label; }

  std::optional<StateId> Find(const State& state) const {
    if (slots_ == nullptr) return std::nullopt;
    const Slot& slot = (*slots_)[Probe(state, Tag(state))];
    if (slot.tag == kEmpty) return std::nullopt;
    return slot.id;
  }

  // True if the state is new and now has the last id. With no room, the budget stops.
  bool Insert(const State& state, const Label& label) {
    if (size() == capacity_ && !Grow()) return false;
    const uint32_t tag = Tag(state);
    Slot& slot = (*slots_)[Probe(state, tag)];
    if (slot.tag != kEmpty || !entries_.Push({state, label})) return false;
    slot = {tag, size() - 1};
    return true;
  }

 private:
  struct Entry {
    State state;
    Label label;
  };
  // The tag is enough of the hash to place the slot and to rule out most states without a look.
  struct Slot {
    uint32_t tag;
    StateId id;
  };
  static constexpr uint32_t kEmpty = 0;
  static constexpr size_t kFewestSlots = 256;
  static constexpr size_t kMostSlots = size_t{1} << 32;

  static uint32_t Tag(const State& state) { return HashState(state) >> 32 | 1; }
  static size_t Home(uint32_t tag, size_t slot_count) { return tag * slot_count >> 32; }

  // The slot that holds `state`, or the empty one where it would go.
  size_t Probe(const State& state, uint32_t tag) const {
    const size_t mask = slots_->size() - 1;
    for (size_t at = Home(tag, mask + 1);; at = (at + 1) & mask) {
      const Slot& slot = (*slots_)[at];
      if (slot.tag == kEmpty || (slot.tag == tag && entries_[slot.id].state == state)) return at;
    }
  }

  bool Grow() {
    const size_t old_count = slots_ == nullptr ? 0 : slots_->size();
    if (old_count == kMostSlots) budget_.Halt(Budget::Stop::kMemory);
    if (budget_.stopped()) return false;
    const size_t count = std::max(2 * old_count, kFewestSlots);
    auto grown = std::make_unique<ZeroedArray<Slot>>(count, budget_);
    if (!grown->ok()) return false;
    for (size_t old = 0; old < old_count; ++old) {
      if (old % kFewestSlots == 0 && !budget_.Tick()) return false;
      const Slot slot = (*slots_)[old];
      if (slot.tag == kEmpty) continue;
      size_t at = Home(slot.tag, count);
      while ((*grown)[at].tag != kEmpty) at = (at + 1) & (count - 1);
      (*grown)[at] = slot;
    }
    slots_ = std::move(grown);
    capacity_ = count / 8 * 5;
    return true;
  }

  Budget& budget_;
  ChunkedVector<Entry> entries_;
  std::unique_ptr<ZeroedArray<Slot>> slots_;
  size_t capacity_ = 0;
};

}  // namespace puzzled::internal
