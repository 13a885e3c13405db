#include <array>
#include <bit>
#include <limits>

#include "puzzled/internal/budget/team.h"
#include "puzzled/internal/budget/zeroed_array.h"
#include "puzzled/internal/store/record_index.h"
#include "puzzled/internal/store/slot_table.h"

namespace puzzled::internal {
namespace {

// Its loops ask for a record's memory some records before they read it, so that the waits overlap.
template <size_t kWords>
class HashIndex final : public RecordIndex {
 public:
  HashIndex(RecordList& records, uint32_t slot_count, Budget& budget)
      : records_(records),
        slots_(slot_count, budget),
        capacity_(slot_count / 4 * 3),
        table_{slots_.data(), slot_count / kBucketSlots,
               ~uint32_t{0} >> std::countl_zero(capacity_), records.words()} {
    if (!budget.stopped()) Fill(budget);
  }

  bool numbers_records() const override { return true; }

  // Whether a state is new is a coin toss, so it does not branch on that. It compares a record with
  // the one that is likeliest to be equal, and leaves the rare doubts for Add to settle.
  void LookUp(Batch& batch) const override {
    const Table table = table_;
    const uint64_t* const records = records_[records_.begin()];
    const auto first_id = static_cast<StateId>(records_.begin());
    const auto size = static_cast<uint32_t>(records_.size());
    const RecordSpan sought = {batch.keys.data(), batch.moves, table.words()};
    StateId* const ids = batch.ids.data();
    uint32_t* const misses = batch.miss_places.data();
    size_t miss_count = 0;
    std::array<SlotKey, 2 * kAhead> keys;
    for (size_t step = 0; step < sought.size + 2 * kAhead; ++step) {
      if (step < sought.size) keys[step % keys.size()] = table.Fetch(sought[step]);
      if (const size_t move = step - kAhead; move < sought.size) {
        SlotKey key = keys[move % keys.size()];
        uint32_t slot = table.NewestMatch(key);
        // One test for both, since each by itself is hard to foresee.
        const uint32_t last = table.SlotsOf(key.bucket)[kBucketSlots - 1];
        if ((last & -uint32_t{slot == kEmptySlot}) != 0) {
          key.bucket = table.After(key.bucket);
          slot = table.NewestMatch(key);
        }
        ids[move] = std::min(table.PlaceIn(slot), size - 1);
        __builtin_prefetch(records + ids[move] * table.words());
        if (kWords != 1) __builtin_prefetch(records + (ids[move] + 1) * table.words() - 1);
      }
      if (const size_t move = step - 2 * kAhead; move < sought.size) {
        misses[miss_count] = move;
        miss_count += table.Equal(records + ids[move] * table.words(), sought[move]) ? 0 : 1;
        ids[move] += first_id;
      }
    }
    batch.miss_count = miss_count;
  }

  size_t Add(Batch& batch, size_t first) override {
    const Table table = table_;
    uint64_t* const records = records_[records_.begin()];
    uint32_t* const misses = batch.miss_places.data();
    const RecordSpan sought = {batch.keys.data(), batch.moves, table.words()};
    const auto record_of = [&](size_t miss) { return sought[misses[miss]]; };
    return ForEachKey(first, batch.miss_count, record_of, [&](size_t miss, SlotKey key) {
      const uint32_t move = misses[miss];
      uint32_t slot = table.Find(sought[move], key, records);
      if (slot == kEmptySlot) {
        const size_t place = records_.size();
        if (place == capacity_) return false;
        std::copy_n(sought[move], table.words(), records + place * table.words());
        records_.Extend(1);
        slot = key.tag | (place + 1);
        table.FreeSlot(key.bucket) = slot;
        misses[batch.arrival_count] = move;
        ++batch.arrival_count;
      }
      batch.ids[move] = records_.begin() + table.PlaceIn(slot);
      return true;
    });
  }

  std::optional<StateId> Find(const uint64_t* record) const override {
    const uint32_t slot = table_.Find(record, table_.Fetch(record), records_[records_.begin()]);
    if (slot == kEmptySlot) return std::nullopt;
    return records_.begin() + table_.PlaceIn(slot);
  }

  void Prefetch(const uint64_t* record) const override { table_.Fetch(record); }

 private:
  using Table = SlotTable<kWords>;

  static constexpr size_t kAhead = 32;

  // Calls `visit(index, key)` with the key of each `record_of(index)`, for as long as it returns
  // true. Returns the index at which it has stopped.
  size_t ForEachKey(size_t begin, size_t end, auto record_of, auto visit) const {
    const Table table = table_;
    std::array<SlotKey, kAhead> keys;
    for (size_t index = begin; index < std::min(begin + kAhead, end); ++index) {
      keys[index % kAhead] = table.Fetch(record_of(index));
    }
    for (size_t index = begin; index < end; ++index) {
      const SlotKey key = keys[index % kAhead];
      if (index + kAhead < end) keys[index % kAhead] = table.Fetch(record_of(index + kAhead));
      if (!visit(index, key)) return index;
    }
    return end;
  }

  // Which slot a record gets depends on the threads, but nothing depends on that.
  void Fill(Budget& budget) {
    constexpr size_t kRecordsForEachThread = 1 << 16;
    const RecordSpan all = records_.Between(records_.begin(), records_.end());
    const size_t members =
        std::min<size_t>(all.size / kRecordsForEachThread + 1, budget.limits().threads);
    const auto record_of = [&](size_t place) { return all[place]; };
    RunTeam(members, budget, [&](size_t member, Budget& own) {
      const Table table = table_;
      const size_t begin = uint64_t{all.size} * member / members;
      const size_t end = uint64_t{all.size} * (member + 1) / members;
      ForEachKey(begin, end, record_of, [&](size_t place, SlotKey key) {
        if (members == 1) {
          table.FreeSlot(key.bucket) = key.tag | (place + 1);
        } else {
          table.PutAtomically(key, place);
        }
        return place % 1024 != 0 || own.Tick();
      });
    });
  }

  RecordList& records_;
  ZeroedArray<uint32_t> slots_;
  const uint32_t capacity_;
  const Table table_;
};

std::unique_ptr<RecordIndex> MakeHashIndexOfSize(RecordList& records, uint32_t slots,
                                                 Budget& budget) {
  switch (records.words()) {
    case 1:
      return std::make_unique<HashIndex<1>>(records, slots, budget);
    case 2:
      return std::make_unique<HashIndex<2>>(records, slots, budget);
    case 3:
      return std::make_unique<HashIndex<3>>(records, slots, budget);
    default:
      return std::make_unique<HashIndex<0>>(records, slots, budget);
  }
}

}  // namespace

std::unique_ptr<RecordIndex> MakeHashIndex(RecordList& records, Budget& budget) {
  constexpr uint64_t kMinSlots = 1024;
  constexpr uint64_t kMaxSlots = std::numeric_limits<uint32_t>::max();
  const uint64_t tight = std::max(uint64_t{records.size()} / 2 * 3, kMinSlots);
  const uint64_t roomy = std::min(std::bit_ceil(tight / 3 * 4), kMaxSlots);
  if (tight > kMaxSlots) budget.Halt(Budget::Stop::kMemory);
  if (budget.stopped()) return nullptr;
  // Slots are of no use without room for the records that would fill them.
  const uint64_t bytes = roomy * sizeof(uint32_t) + records.size() * records.words() * 2;
  auto index = MakeHashIndexOfSize(records, budget.memory().Fits(bytes) ? roomy : tight, budget);
  return budget.stopped() ? nullptr : std::move(index);
}

}  // namespace puzzled::internal
