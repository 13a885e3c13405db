#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "puzzled/internal/waves/arc_table.h"

namespace puzzled::internal {

// The distances in a small graph that is mapped a part at a time, to each goal that has been asked
// for. States get ids as they are found, since many ranks may be unused. It outlasts any one call,
// so it is charged to none.
class AllPairs {
 public:
  using Small = uint16_t;  // A rank, an id or a distance.

  static constexpr Small kNone = 0xFFFF;
  static constexpr uint64_t kMaxRanks = kNone;

  explicit AllPairs(uint64_t ranks) : ids_(ranks, kNone) {}

  Small Find(uint64_t rank) const { return ids_[rank]; }

  // The id of a rank, which is added if it is new.
  Small Add(uint64_t rank);

  // Whether the moves from every state are known.
  bool complete() const { return arcs_.expanded().size() == ranks_.size(); }

  // The rank of the first state whose moves are not known. MapNext gives them.
  uint64_t next_rank() const { return ranks_[arcs_.expanded().size()]; }
  void MapNext(std::span<const Arc> arcs) { arcs_.Add(arcs_.expanded().size(), arcs); }

  // The distance of each state to `goal`, or kNone. The graph must be complete. It lasts until the
  // graph changes.
  std::span<const Small> DistancesTo(Small goal) {
    if (rows_[goal].size() < ranks_.size()) [[unlikely]] {
      FillRow(goal);
    }
    return rows_[goal];
  }

  size_t bytes() const { return bytes_; }

 private:
  void FillRow(Small goal);

  Budget unlimited_;
  ArcTable arcs_{/*weighted=*/false, unlimited_};
  std::vector<Small> ids_;                // By rank.
  std::vector<Small> ranks_;              // By id.
  std::vector<std::vector<Small>> rows_;  // By goal.
  size_t bytes_ = sizeof(Small) * ids_.size();
};

}  // namespace puzzled::internal
