#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <optional>

namespace puzzled::internal {

// The tables that this process is building now.
inline std::atomic<int> tables_being_built = 0;

// Of the whole process. Nullopt while a table is being built, whose memory is no call's.
std::optional<uint64_t> ResidentBytes();

// Gives the kernel back what the heap holds but does not use. Call it between two ways of
// searching, so that the memory of the first does not count against the second.
void ReturnFreeMemory();

// A search's memory: what it has reserved, and how far the process has grown besides.
class MemoryMeter {
 public:
  explicit MemoryMeter(uint64_t limit) : limit_(limit) {}

  bool Fits(uint64_t bytes) const { return bytes <= unreserved(); }
  uint64_t unreserved() const { return limit_ - reserved_; }
  uint64_t peak() const { return peak_; }

  // What is left, counting the heap if that is watched.
  uint64_t free() const { return limit_ - std::min(std::max(reserved_, heap_growth_), limit_); }

  // False if that would pass the limit.
  [[nodiscard]] bool Reserve(uint64_t bytes) {
    if (!Fits(bytes)) return false;
    reserved_ += bytes;
    peak_ = std::max(peak_, reserved_);
    return true;
  }

  void Release(uint64_t bytes) { reserved_ -= bytes; }

  // For memory that another meter counted, beside what this one has reserved.
  void AddPeak(uint64_t bytes) { peak_ = std::max(peak_, reserved_ + bytes); }

  // Reserves for good what the process has grown by. False if that passes the limit.
  [[nodiscard]] bool ReserveGrowthSince(uint64_t resident_bytes);

  // For states that own memory which the engine cannot count, as strings do: the growth of the
  // whole process is held to the limit too.
  void WatchHeap() { watches_heap_ = true; }

  // For when those states are gone.
  void StopWatchingHeap() {
    watches_heap_ = false;
    heap_baseline_.reset();
  }

  // False if the heap is watched, and has outgrown the limit.
  [[nodiscard]] bool MeasureHeap();

  // Until the next measurement.
  void ForgetHeapGrowth() { heap_growth_ = 0; }

  // From now on, growth is counted from the next measurement.
  void RestartHeapGrowth() {
    heap_baseline_.reset();
    heap_growth_ = 0;
  }

 private:
  uint64_t limit_;
  uint64_t reserved_ = 0;
  uint64_t peak_ = 0;
  bool watches_heap_ = false;
  std::optional<uint64_t> heap_baseline_;
  uint64_t heap_growth_ = 0;
};

}  // namespace puzzled::internal
