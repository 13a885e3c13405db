#pragma once

#include <memory>
#include <optional>

#include "puzzled/internal/store/record_index.h"

namespace puzzled::internal {

// The packed states that a search has seen, numbered in the order that they came: so it is the
// search's queue as well. Where there is no room the budget stops, and then it takes no more
// states. The const members are thread-safe.
class StateStore {
 public:
  struct Needs {
    // The ids of states that it has seen before. Without them, an array of bits may do for an
    // index.
    bool ids = false;
    // For each key, the member that came with it.
    bool members = false;
  };

  StateStore(size_t words, Needs needs, Budget& budget)
      : needs_(needs), budget_(budget), keys_(words, budget), members_(words, budget) {}

  const Needs& needs() const { return needs_; }
  size_t words() const { return keys_.words(); }
  uint64_t size() const { return keys_.end(); }

  // The states from `begin` up to `end`: real ones for as long as it keeps the members.
  RecordSpan Between(uint64_t begin, uint64_t end) const {
    return (needs_.members && begin >= members_.begin() ? members_ : keys_).Between(begin, end);
  }
  const uint64_t* operator[](uint64_t id) const { return Between(id, id + 1).data; }

  // To begin, seed it with one or more states that all differ, and then index them.
  void Seed(const uint64_t* key, const uint64_t* member);
  void Index();

  // Finds which of the batch's moves may lead to new states.
  void LookUp(Batch& batch) const;

  // Adds those that do, in order. Other batches may have been added since it was looked up.
  bool Add(Batch& batch);

  // These two need ids.
  std::optional<StateId> Find(const uint64_t* key) const {
    return index_ != nullptr ? index_->Find(key) : std::nullopt;
  }
  void Prefetch(const uint64_t* key) const {
    if (index_ != nullptr) index_->Prefetch(key);
  }

  // Makes the records large enough for a state of so many bytes.
  void Widen(size_t bytes);

  // Says that no move will lead to the states before this one, and that nobody will read them.
  void ForgetBefore(uint64_t id);

  // Says that keys will do for the states before this one.
  void ForgetMembersBefore(uint64_t id) {
    if (needs_.members) members_.AllowToDropBefore(id);
  }

 private:
  bool AddMembers(const Batch& batch);

  const Needs needs_;
  Budget& budget_;
  RecordList keys_;
  RecordList members_;
  std::unique_ptr<RecordIndex> index_;
  uint64_t first_needed_ = 0;
};

}  // namespace puzzled::internal
