#pragma once

#include <memory>
#include <optional>

#include "puzzled/internal/store/batch.h"

namespace puzzled::internal {

// Tells which records a list has. It refers to the list, which is not empty, and which only the
// index may add to. The const members are thread-safe.
class RecordIndex {
 public:
  virtual ~RecordIndex() = default;

  // Sets the batch's misses. If it numbers records, it sets the ids of all the other moves too.
  virtual void LookUp(Batch& batch) const = 0;

  // Goes through the misses from `first` on, and appends the new records to the list, which has
  // room for them. It stops at a new one that it cannot take, and returns how far it has come.
  virtual size_t Add(Batch& batch, size_t first) = 0;

  // Whether it gives ids. One that does not never reads the list again.
  virtual bool numbers_records() const = 0;

  // These two are only for one that numbers records.
  virtual std::optional<StateId> Find(const uint64_t* /*record*/) const { return std::nullopt; }
  virtual void Prefetch(const uint64_t* /*record*/) const {}
};

// A hash table of the records' numbers, with room to spare. Null if the budget stops.
std::unique_ptr<RecordIndex> MakeHashIndex(RecordList& records, Budget& budget);

// One bit for each value of the bits in which the records differ. Null if that takes more than
// `max_bytes`, or than the budget has.
std::unique_ptr<RecordIndex> MakeBitIndex(RecordList& records, uint64_t max_bytes, Budget& budget);

}  // namespace puzzled::internal
