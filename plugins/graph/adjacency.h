#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace puzzled::graph {

using Node = uint32_t;  // Counted from 0.

struct Edge {
  Node from;
  Node to;
  int64_t cost;
};

enum Direction { kForwards, kBackwards, kBothWays };

// Each node's neighbours, in the order of the edges. Of parallel edges, only the cheapest counts.
class Adjacency {
 public:
  Adjacency() = default;

  Adjacency(Node nodes, const std::vector<Edge>& edges, Direction direction, bool has_costs)
      : firsts_(nodes + 2) {
    const auto for_each_arc = [&](auto visit) {
      for (const Edge& edge : edges) {
        if (direction != kBackwards) visit(edge.from, edge.to, edge.cost);
        if (direction != kForwards) visit(edge.to, edge.from, edge.cost);
      }
    };
    // A counting sort. Filling each node's run moves its start to the place where it belongs.
    for_each_arc([&](Node from, Node /*to*/, int64_t /*cost*/) { ++firsts_[from + 2]; });
    std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
    targets_.resize(firsts_.back());
    costs_.resize(has_costs ? targets_.size() : 0);
    for_each_arc([&](Node from, Node to, int64_t cost) {
      const uint32_t arc = firsts_[from + 1];
      ++firsts_[from + 1];
      targets_[arc] = to;
      if (has_costs) costs_[arc] = cost;
    });
    MergeParallelArcs(nodes);
  }

  // Calls `visit(neighbour, cost)`.
  void ForEachNeighbour(Node node, auto visit) const {
    const uint32_t end = firsts_[node + 1];
    for (uint32_t arc = firsts_[node]; arc < end; ++arc) {
      visit(targets_[arc], costs_.empty() ? 1 : costs_[arc]);
    }
  }

 private:
  void MergeParallelArcs(Node nodes) {
    std::vector<uint32_t> ends(nodes);  // Just past the last arc that was kept to each node.
    uint32_t kept = 0;
    for (Node node = 0; node < nodes; ++node) {
      const uint32_t first = kept;
      for (uint32_t arc = firsts_[node]; arc < firsts_[node + 1]; ++arc) {
        uint32_t& end = ends[targets_[arc]];
        if (end > first) {
          if (!costs_.empty()) costs_[end - 1] = std::min(costs_[end - 1], costs_[arc]);
          continue;
        }
        targets_[kept] = targets_[arc];
        if (!costs_.empty()) costs_[kept] = costs_[arc];
        ++kept;
        end = kept;
      }
      firsts_[node] = first;
    }
    firsts_[nodes] = kept;
  }

  std::vector<uint32_t> firsts_;  // Each node's first arc.
  std::vector<Node> targets_;
  std::vector<int64_t> costs_;  // Empty if all are 1.
};

}  // namespace puzzled::graph
