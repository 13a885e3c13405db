#include "puzzled/internal/waves/all_pairs.h"

namespace puzzled::internal {

AllPairs::Small AllPairs::Add(uint64_t rank) {
  if (ids_[rank] == kNone) {
    ids_[rank] = static_cast<Small>(ranks_.size());
    ranks_.push_back(static_cast<Small>(rank));
    rows_.emplace_back();
  }
  return ids_[rank];
}

void AllPairs::FillRow(Small goal) {
  arcs_.Reverse();
  std::vector<Small>& row = rows_[goal];
  bytes_ += sizeof(Small) * (ranks_.size() - row.size());
  row.assign(ranks_.size(), kNone);
  row[goal] = 0;
  std::vector<Small> queue = {goal};
  queue.reserve(row.size());
  for (size_t at = 0; at < queue.size(); ++at) {
    const Small state = queue[at];
    arcs_.ForEachArcInto(state, [&](Arc back) {
      if (row[back.to] != kNone) return;
      row[back.to] = row[state] + 1;
      queue.push_back(back.to);
    });
  }
}

}  // namespace puzzled::internal
