#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "puzzled/checkpoint.h"
#include "puzzled/lazy.h"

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

  Adjacency(Node nodes, const std::vector<Edge>& edges, Direction direction, bool has_costs) {
    constexpr size_t kEdgesBetweenCheckpoints = 1 << 16;
    const uint64_t arcs = edges.size() * (direction == kBothWays ? 2 : 1);
    const uint64_t bytes_an_arc = sizeof(Node) + (has_costs ? sizeof(int64_t) : 0);
    Checkpoint(2 * sizeof(uint32_t) * nodes + bytes_an_arc * arcs);
    firsts_.resize(nodes + 2);
    const auto for_each_arc = [&](auto visit) {
      for (size_t index = 0; index < edges.size(); ++index) {
        if (index % kEdgesBetweenCheckpoints == 0) Checkpoint();
        const Edge& edge = edges[index];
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

// Edges with whole costs, ready to be followed.
class Network {
 public:
  Network() = default;

  Network(Node nodes, std::vector<Edge> edges)
      : nodes_(nodes),
        edges_(std::move(edges)),
        has_costs_(std::ranges::any_of(edges_, [](const Edge& edge) { return edge.cost != 1; })) {}

  Node nodes() const { return nodes_; }
  const std::vector<Edge>& edges() const { return edges_; }
  bool has_costs() const { return has_costs_; }

  const Adjacency& Following(Direction direction) const {
    return adjacencies_[direction].Get(
        [&] { return Adjacency(nodes_, edges_, direction, has_costs_); });
  }

 private:
  Node nodes_ = 0;
  std::vector<Edge> edges_;
  bool has_costs_ = false;
  std::array<Lazy<Adjacency>, 3> adjacencies_;  // By Direction.
};

}  // namespace puzzled::graph
