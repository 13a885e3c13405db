#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "puzzled/internal/budget/budget.h"
#include "puzzled/internal/budget/chunked_vector.h"
#include "puzzled/internal/budget/zeroed_array.h"
#include "puzzled/internal/store/records.h"
#include "puzzled/internal/store/state_keeper.h"
#include "puzzled/internal/waves/state_hash.h"

namespace puzzled::internal {

// The label of a StateMap that is only a set.
struct NoLabel {};

// The states that a search has seen, each with a label, numbered in the order they came: so it is
// the search's queue as well. Unlike a library's table, it can refuse to grow, and can be cancelled
// while it does.
template <typename State, typename Label>
class StateMap {
 public:
  explicit StateMap(Budget& budget) : budget_(budget), keeper_(budget), entries_(budget) {}

  StateId size() const { return static_cast<StateId>(entries_.size()); }

  // A reference, or if the state is kept packed, a value.
  decltype(auto) state(StateId id) const { return Keeper::Get(entries_[id].state); }

  const Label& label(StateId id) const { return entries_[id].label; }
  Label& label(StateId id) { return entries_[id].label; }

  std::optional<StateId> Find(const State& state) const {
    if (slots_ == nullptr) return std::nullopt;
    const Slot& slot = (*slots_)[Probe(state, Tag(state))];
    if (slot.tag == kEmpty) return std::nullopt;
    return slot.id;
  }

  // Says that the state is soon to be looked up. The map is not empty.
  void Prefetch(const State& state) const {
    __builtin_prefetch(&(*slots_)[Home(Tag(state), slots_->size())]);
  }

  // Likewise, a little later, for the entry that the look-up will probably read.
  void PrefetchEntry(const State& state) const {
    const uint32_t tag = Tag(state);
    const Slot slot = (*slots_)[Home(tag, slots_->size())];
    PrefetchById(slot.id & -StateId{slot.tag == tag});
  }

  void PrefetchById(StateId id) const {
    __builtin_prefetch(&entries_[id]);
    if (sizeof(Entry) > 16) __builtin_prefetch(&entries_[id].label);  // It may span two lines.
  }

  bool outgrows_cache() const { return size() > 1 << 14; }

  // True if the state is new and now has the last id. With no room, the budget stops.
  bool Insert(const State& state, const Label& label) {
    if (size() == capacity_ && !Grow()) return false;
    const uint32_t tag = Tag(state);
    Slot& slot = (*slots_)[Probe(state, tag)];
    if (slot.tag != kEmpty || !Push(state, label)) return false;
    slot = {tag, size() - 1};
    return true;
  }

  // The state's id. If it is new, it gets the label `Label()`. Nullopt if there is no room for it,
  // and then the budget stops.
  std::optional<StateId> Intern(const State& state) {
    if (size() == capacity_ && !Grow()) return Find(state);
    const uint32_t tag = Tag(state);
    Slot& slot = (*slots_)[Probe(state, tag)];
    if (slot.tag != kEmpty) return slot.id;
    if (!Push(state, Label())) return std::nullopt;
    slot = {tag, size() - 1};
    return slot.id;
  }

  // Inserts the `state` of each item, with the label `label_of(item)`.
  [[gnu::flatten]] void InsertAll(const auto& items, auto label_of) {
    for (const auto& item : items) Insert(item.state, label_of(item));
  }

 private:
  using Keeper = StateKeeper<State>;

  struct Entry {
    typename Keeper::Kept state;
    Label label;
  };
  // The tag is enough of the hash to place the slot and to rule out most states without a look.
  struct Slot {
    uint32_t tag;
    StateId id;
  };
  static constexpr uint32_t kEmpty = 0;
  static constexpr size_t kMinSlots = 1024;
  static constexpr size_t kRoomySlots = 1 << 16;
  static constexpr size_t kMaxSlots = size_t{1} << 32;

  static uint32_t Tag(const State& state) { return HashState(state) >> 32 | 1; }
  static size_t Home(uint32_t tag, size_t slot_count) { return tag * slot_count >> 32; }

  // The slot that holds `state`, or the empty one where it would go.
  size_t Probe(const State& state, uint32_t tag) const {
    const size_t mask = slots_->size() - 1;
    for (size_t at = Home(tag, mask + 1);; at = (at + 1) & mask) {
      const Slot& slot = (*slots_)[at];
      if (slot.tag == kEmpty) return at;
      if (slot.tag == tag && Keeper::Holds(entries_[slot.id].state, state)) return at;
    }
  }

  bool Push(const State& state, const Label& label) {
    std::optional<typename Keeper::Kept> kept = keeper_.Keep(state);
    return kept && entries_.Push({*std::move(kept), label});
  }

  [[gnu::noinline]] bool Grow() {
    const size_t old_count = slots_ == nullptr ? 0 : slots_->size();
    if (old_count == kMaxSlots) budget_.Halt(Budget::Stop::kMemory);
    if (budget_.stopped()) return false;
    // While it costs little, the table is kept nearly empty: then a probe seldom guesses wrong.
    const bool roomy =
        old_count < kRoomySlots && budget_.memory().Fits(64 * old_count * sizeof(Slot));
    const size_t count = std::max((roomy ? 4 : 2) * old_count, kMinSlots);
    auto grown = std::make_unique<ZeroedArray<Slot>>(count, budget_);
    if (!grown->ok()) return false;
    const auto place = [&](Slot slot) {
      size_t at = Home(slot.tag, count);
      while ((*grown)[at].tag != kEmpty) at = (at + 1) & (count - 1);
      (*grown)[at] = slot;
    };
    if (roomy && sizeof(State) <= sizeof(Slot)) {
      for (StateId id = 0; id < size(); ++id) place({Tag(state(id)), id});
    } else {
      for (size_t old = 0; old < old_count; ++old) {
        if (old % kMinSlots == 0 && !budget_.Tick()) return false;
        if ((*slots_)[old].tag != kEmpty) place((*slots_)[old]);
      }
    }
    slots_ = std::move(grown);
    capacity_ = roomy ? std::max<size_t>(count / 4, size() + 1) : count / 8 * 5;
    return true;
  }

  Budget& budget_;
  [[no_unique_address]] Keeper keeper_;
  ChunkedVector<Entry> entries_;
  std::unique_ptr<ZeroedArray<Slot>> slots_;
  size_t capacity_ = 0;
};

}  // namespace puzzled::internal
