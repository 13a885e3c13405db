#include <bit>
#include <utility>
#include <vector>

#include "puzzled/internal/budget/zeroed_array.h"
#include "puzzled/internal/store/record_index.h"

namespace puzzled::internal {
namespace {

// Some bits in a row, in one word of a record.
struct BitField {
  uint64_t Of(const uint64_t* record) const { return (record[word] >> shift & mask) << place; }

  size_t word;
  int shift;
  uint64_t mask;
  int place;  // In the record's number.
};

// Numbers the records that are the same as a sample, but for some of their bits.
struct Numbering {
  size_t words() const { return sample.size(); }

  bool Covers(const uint64_t* record) const {
    uint64_t others = 0;
    for (size_t word = 0; word < words(); ++word) {
      others |= (record[word] ^ sample[word]) & ~varying[word];
    }
    return others == 0;
  }

  // It is in range even for a record that is not covered.
  uint64_t Of(const uint64_t* record) const {
    uint64_t number = 0;
    for (const BitField& field : fields) number |= field.Of(record);
    return number;
  }

  std::vector<uint64_t> sample;
  std::vector<uint64_t> varying;
  std::vector<BitField> fields = {};
};

// The same for the commonest case, which fits in registers: one word, and one field.
struct PlainNumbering {
  explicit PlainNumbering(const Numbering& numbering)
      : sample(numbering.sample[0]),
        varying(numbering.varying[0]),
        shift(numbering.fields[0].shift) {}

  static size_t words() { return 1; }
  bool Covers(const uint64_t* record) const { return ((*record ^ sample) & ~varying) == 0; }
  uint64_t Of(const uint64_t* record) const { return (*record & varying) >> shift; }

  uint64_t sample;
  uint64_t varying;
  int shift;
};

// `Numbers` is how a loop holds the numbering. Whether a state is new is a coin toss, so the loops
// do not branch on that.
template <typename Numbers>
class BitIndex final : public RecordIndex {
 public:
  BitIndex(RecordList& records, Numbering numbering, size_t words, Budget& budget)
      : records_(records), numbering_(std::move(numbering)), bits_(words, budget) {
    for (uint64_t id = records.begin(); id < records.end() && budget.Tick(); ++id) {
      const uint64_t number = numbering_.Of(records[id]);
      bits_[number / 64] |= uint64_t{1} << number % 64;
    }
  }

  bool numbers_records() const override { return false; }

  void LookUp(Batch& batch) const override {
    const Numbers numbers(numbering_);
    const uint64_t* const bits = &bits_[0];
    const uint64_t* record = batch.keys.data();
    uint32_t* const misses = batch.miss_places.data();
    const size_t moves = batch.moves;
    size_t miss_count = 0;
    for (size_t move = 0; move < moves; ++move) {
      const uint64_t number = numbers.Of(record);
      misses[miss_count] = move;
      miss_count += numbers.Covers(record) ? ~bits[number / 64] >> number % 64 & 1 : 1;
      record += numbers.words();
    }
    batch.miss_count = miss_count;
  }

  size_t Add(Batch& batch, size_t first) override {
    const Numbers numbers(numbering_);
    uint64_t* const bits = bits_.data();
    const uint64_t* const keys = batch.keys.data();
    uint32_t* const misses = batch.miss_places.data();
    uint32_t* const arrivals = misses + batch.arrival_count;
    uint64_t* const added = records_[records_.end()];
    const size_t miss_count = batch.miss_count;
    size_t count = 0;
    for (; first < miss_count; ++first) {
      const uint32_t move = misses[first];
      const uint64_t* const record = keys + move * numbers.words();
      if (!numbers.Covers(record)) break;
      const uint64_t number = numbers.Of(record);
      const uint64_t word = bits[number / 64];
      bits[number / 64] = word | uint64_t{1} << number % 64;
      std::copy_n(record, numbers.words(), added + count * numbers.words());
      arrivals[count] = move;
      count += ~word >> number % 64 & 1;
    }
    records_.Extend(count);
    batch.arrival_count += count;
    return first;
  }

 private:
  RecordList& records_;
  const Numbering numbering_;
  ZeroedArray<uint64_t> bits_;
};

int CountVaryingBits(const Numbering& numbering) {
  int bits = 0;
  for (const uint64_t word : numbering.varying) bits += std::popcount(word);
  return bits;
}

// Nullopt if the records differ in more than `max_bits`, which is below 64.
std::optional<Numbering> NumberRecords(RecordSpan records, int max_bits) {
  constexpr size_t kCheckEvery = 1024;
  Numbering numbering = {{records[0], records[1]}, std::vector<uint64_t>(records.words)};
  for (size_t first = 0; first < records.size; first += kCheckEvery) {
    for (size_t index = first; index < std::min(first + kCheckEvery, records.size); ++index) {
      for (size_t word = 0; word < records.words; ++word) {
        numbering.varying[word] |= records[index][word] ^ numbering.sample[word];
      }
    }
    if (CountVaryingBits(numbering) > max_bits) return std::nullopt;
  }
  int place = 0;
  for (size_t word = 0; word < records.words; ++word) {
    for (uint64_t rest = numbering.varying[word]; rest != 0;) {
      const int shift = std::countr_zero(rest);
      const int width = std::countr_one(rest >> shift);
      const uint64_t mask = (uint64_t{1} << width) - 1;
      numbering.fields.push_back({word, shift, mask, place});
      place += width;
      rest ^= mask << shift;
    }
  }
  return numbering;
}

}  // namespace

std::unique_ptr<RecordIndex> MakeBitIndex(RecordList& records, uint64_t max_bytes, Budget& budget) {
  max_bytes = std::min(max_bytes, budget.memory().unreserved() / 2);
  if (max_bytes < sizeof(uint64_t)) return nullptr;
  const int max_bits = static_cast<int>(std::bit_width(8 * max_bytes)) - 1;
  std::optional<Numbering> numbering =
      NumberRecords(records.Between(records.begin(), records.end()), max_bits);
  if (!numbering) return nullptr;
  const size_t words = ((uint64_t{1} << CountVaryingBits(*numbering)) + 63) / 64;
  if (numbering->words() == 1 && numbering->fields.size() == 1) {
    return std::make_unique<BitIndex<PlainNumbering>>(records, *numbering, words, budget);
  }
  return std::make_unique<BitIndex<const Numbering&>>(records, *numbering, words, budget);
}

}  // namespace puzzled::internal
