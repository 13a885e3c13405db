#include "puzzled/internal/waves/small_graph.h"

#include <numeric>

namespace puzzled::internal {

SmallGraph::Node SmallGraph::Add(uint64_t rank) {
  if (node_of_rank_[rank] == kNone) {
    node_of_rank_[rank] = static_cast<Node>(ranks_.size());
    ranks_.push_back(static_cast<Node>(rank));
    rows_.emplace_back();
  }
  return node_of_rank_[rank];
}

void SmallGraph::MapNext(std::span<const Node> successors) {
  for (const Node next : successors) arcs_.push_back({static_cast<Node>(mapped_), next});
  ++mapped_;
}

// A counting sort of the arcs by where they lead.
void SmallGraph::IndexPredecessors() {
  first_predecessor_.assign(ranks_.size() + 1, 0);
  for (const Arc arc : arcs_) ++first_predecessor_[arc.to];
  std::partial_sum(first_predecessor_.begin(), first_predecessor_.end(),
                   first_predecessor_.begin());
  predecessors_.resize(arcs_.size());
  for (const Arc arc : arcs_) {
    --first_predecessor_[arc.to];
    predecessors_[first_predecessor_[arc.to]] = arc.from;
  }
}

void SmallGraph::FillRow(Node goal) {
  if (first_predecessor_.size() != ranks_.size() + 1) IndexPredecessors();
  std::vector<Node>& row = rows_[goal];
  bytes_ += sizeof(Node) * (ranks_.size() - row.size());
  row.assign(ranks_.size(), kNone);
  row[goal] = 0;
  std::vector<Node> queue = {goal};
  queue.reserve(row.size());
  for (size_t at = 0; at < queue.size(); ++at) {
    const Node node = queue[at];
    for (size_t arc = first_predecessor_[node]; arc < first_predecessor_[node + 1]; ++arc) {
      const Node previous = predecessors_[arc];
      if (row[previous] != kNone) continue;
      row[previous] = row[node] + 1;
      queue.push_back(previous);
    }
  }
}

}  // namespace puzzled::internal
