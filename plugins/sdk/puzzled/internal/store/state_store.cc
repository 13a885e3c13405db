#include "puzzled/internal/store/state_store.h"

#include <limits>

namespace puzzled::internal {

void StateStore::Seed(const uint64_t* key, const uint64_t* member) {
  if (keys_.Append(key) && needs_.members) members_.Append(member);
}

void StateStore::Index() {
  // A hash table takes up to 11 bytes a state, and is far slower.
  constexpr uint64_t kMaxBitBytesEach = 16;
  index_.reset();
  if (budget_.stopped()) return;
  keys_.DropBefore(first_needed_);
  if (!needs_.ids) index_ = MakeBitIndex(keys_, kMaxBitBytesEach * size(), budget_);
  if (index_ == nullptr) index_ = MakeHashIndex(keys_, budget_);
}

void StateStore::LookUp(Batch& batch) const {
  if (batch.ids.size() < batch.moves) {
    batch.ids.resize(batch.moves);
    batch.miss_places.resize(batch.moves);
  }
  batch.arrival_count = 0;
  index_->LookUp(batch);
}

bool StateStore::Add(Batch& batch) {
  if (needs_.ids && size() + batch.miss_count > std::numeric_limits<StateId>::max()) {
    budget_.Halt(Budget::Stop::kMemory);
  }
  if (budget_.stopped() || !keys_.Reserve(batch.miss_count)) return false;
  size_t done = index_->Add(batch, 0);
  while (done < batch.miss_count) {
    const uint32_t move = batch.miss_places[done];
    batch.ids[move] = static_cast<StateId>(size());
    batch.miss_places[batch.arrival_count] = move;
    ++batch.arrival_count;
    keys_.Append(&batch.keys[move * words()]);
    Index();
    if (budget_.stopped()) return false;
    done = index_->Add(batch, done + 1);
  }
  return !needs_.members || AddMembers(batch);
}

bool StateStore::AddMembers(const Batch& batch) {
  if (!members_.Reserve(batch.arrival_count)) return false;
  uint64_t* next = members_[members_.end()];
  for (const uint32_t move : batch.arrivals()) {
    for (size_t word = 0; word < words(); ++word) next[word] = batch.members[move * words() + word];
    next += words();
  }
  members_.Extend(batch.arrival_count);
  return true;
}

void StateStore::Widen(size_t bytes) {
  // States that have grown once tend to go on.
  const size_t words = WordsFor(bytes) + WordsFor(bytes) / 8;
  index_.reset();
  if (keys_.Widen(words)) members_.Widen(words);
  Index();
}

void StateStore::ForgetBefore(uint64_t id) {
  first_needed_ = id;
  // A hash table knows records by their places, so they stay until it is next built.
  if (index_ != nullptr && !index_->numbers_records()) keys_.AllowToDropBefore(id);
}

}  // namespace puzzled::internal
