#include "puzzled/internal/store/records.h"

namespace puzzled::internal {

void RecordList::DropBefore(uint64_t number) {
  if (number <= begin_) return;
  std::copy((*this)[number], (*this)[end_], (*this)[begin_]);
  begin_ = number;
}

bool RecordList::Widen(size_t words) {
  if (!pages_.Reserve(size() * words * sizeof(uint64_t))) return false;
  auto* const data = static_cast<uint64_t*>(pages_.data());
  for (size_t index = size(); index > 0; --index) {
    uint64_t* const record = data + (index - 1) * words;
    std::memmove(record, data + (index - 1) * words_, words_ * sizeof(uint64_t));
    std::fill(record + words_, record + words, 0);
  }
  words_ = words;
  return true;
}

}  // namespace puzzled::internal
