// A record is a packed state, with zeros after it up to a number of words that is the same for all
// the states of a search.

#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "puzzled/internal/budget/mapped_pages.h"

namespace puzzled::internal {

// A state's place among those that a search has seen, in the order that they came.
using StateId = uint32_t;

constexpr size_t WordsFor(size_t bytes) {
  return std::max<size_t>((bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t), 1);
}

struct RecordSpan {
  const uint64_t* operator[](size_t index) const { return data + index * words; }

  const uint64_t* data;
  size_t size;
  size_t words;
};

// Records that keep their numbers when the first ones are dropped. They move when it changes. Where
// there is no room, a member returns false and the budget stops.
class RecordList {
 public:
  RecordList(size_t words, Budget& budget) : words_(words), pages_(budget) {}

  size_t words() const { return words_; }

  // It holds the numbers from begin() up to end().
  uint64_t begin() const { return begin_; }
  uint64_t end() const { return end_; }
  size_t size() const { return end_ - begin_; }

  uint64_t* operator[](uint64_t number) const {
    return static_cast<uint64_t*>(pages_.data()) + (number - begin_) * words_;
  }

  RecordSpan Between(uint64_t begin, uint64_t end) const {
    return {(*this)[begin], static_cast<size_t>(end - begin), words_};
  }

  // Makes room for so many more, which the caller then writes from end() on, and adds by Extend.
  bool Reserve(size_t more) { return pages_.Reserve((size() + more) * words_ * sizeof(uint64_t)); }
  void Extend(size_t count) { end_ += count; }

  bool Append(const uint64_t* record) {
    if (!Reserve(1)) return false;
    std::copy_n(record, words_, (*this)[end_]);
    ++end_;
    return true;
  }

  // It takes time for each record that stays.
  void DropBefore(uint64_t number);

  // The same, but only once that frees enough to be worth the time.
  void AllowToDropBefore(uint64_t number) {
    if (number > begin_ + size() / 5) DropBefore(number);
  }

  // Adds zeros to each record.
  bool Widen(size_t words);

 private:
  size_t words_;
  MappedPages pages_;
  uint64_t begin_ = 0;
  uint64_t end_ = 0;
};

}  // namespace puzzled::internal
