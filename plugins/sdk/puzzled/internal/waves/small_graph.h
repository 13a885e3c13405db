#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace puzzled::internal {

// A small graph that is mapped a part at a time, with the distances to each goal that has been
// asked for. States are numbered as they are found, since many ranks may be unused.
class SmallGraph {
 public:
  using Node = uint16_t;

  // No node, and no distance.
  static constexpr Node kNone = 0xFFFF;
  static constexpr uint64_t kMostRanks = kNone;

  explicit SmallGraph(uint64_t ranks) : node_of_rank_(ranks, kNone) {}

  Node Find(uint64_t rank) const { return node_of_rank_[rank]; }

  // The node of a rank, which is added if it is new.
  Node Add(uint64_t rank);

  // Whether the edges from every node are known.
  bool complete() const { return mapped_ == ranks_.size(); }

  // The rank of the first node whose edges are not known. MapNext gives the nodes that they lead
  // to.
  uint64_t next_rank() const { return ranks_[mapped_]; }
  void MapNext(std::span<const Node> successors);

  // The distance of each node from `goal`, or kNone. The graph must be complete. It lasts until the
  // graph changes.
  std::span<const Node> DistancesTo(Node goal) {
    if (rows_[goal].size() < ranks_.size()) [[unlikely]] {
      FillRow(goal);
    }
    return rows_[goal];
  }

  size_t bytes() const { return bytes_; }

 private:
  struct Arc {
    Node from;
    Node to;
  };

  void IndexPredecessors();
  void FillRow(Node goal);

  std::vector<Node> node_of_rank_;
  std::vector<Node> ranks_;              // By node.
  std::vector<std::vector<Node>> rows_;  // By goal.
  size_t mapped_ = 0;
  std::vector<Arc> arcs_;
  std::vector<uint32_t> first_predecessor_;  // By node, and one more: its place in the next.
  std::vector<Node> predecessors_;
  size_t bytes_ = sizeof(Node) * node_of_rank_.size();
};

}  // namespace puzzled::internal
