// A graph's nodes and edges as they were given.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "plugins/graph/adjacency.h"
#include "plugins/graph/decimal.h"
#include "plugins/graph/names.h"
#include "plugins/reading/memo.h"
#include "puzzled/parameters.h"

namespace puzzled::graph {

class EdgeList {
 public:
  static constexpr char kTypeName[] = "edges";
  static constexpr bool kKeepsTabs = true;
  static constexpr int64_t kMaxNodes = 1 << 24;
  static constexpr int64_t kMaxEdges = 1 << 24;

  // What the text says of its edges.
  enum class Kind { kUndirected, kDirected, kUnclear };

  EdgeList() = default;

  // With nodes that are called 1 to `nodes`.
  EdgeList(Node nodes, std::vector<Edge> edges, Kind kind = Kind::kUndirected)
      : written_(Network(nodes, std::move(edges))), kind_(kind) {}

  // In any of the forms of read_edges.h.
  static absl::StatusOr<EdgeList> Parse(absl::string_view text);
  std::string Text() const;

  Node nodes() const { return written_->nodes(); }
  const std::vector<Edge>& edges() const { return written_->edges(); }
  Kind kind() const { return kind_; }

  // Only for a table, whose names were most likely typed.
  const std::optional<Lookalikes>& lookalikes() const { return lookalikes_; }

  std::string Name(Node node) const {
    return names_.empty() ? absl::StrCat(node + 1) : names_[node];
  }

  // An error lists some of the names.
  absl::StatusOr<Node> Find(const std::string& name) const;

  // For each node, a number from 1 to nodes(). They are the names, if those are such numbers.
  std::vector<Node> Numbers() const;

  // With every cost multiplied by `scale`. If it is to be followed as `directed`, an edge that says
  // that it goes both ways is there twice. An error begins with the parameter that is at fault.
  absl::StatusOr<Shared<Network>> Scaled(int64_t scale, bool directed) const;

 private:
  friend class EdgeListBuilder;

  Decimal CostOf(size_t edge) const {
    return {edges()[edge].cost, places_.empty() ? 0 : places_[edge]};
  }

  absl::StatusOr<Shared<Network>> Scale(int64_t scale, bool adds_ways_back) const;
  absl::Status RefuseScale(size_t edge, int64_t scale) const;

  Shared<Network> written_;         // Its costs are the digits of the decimals.
  std::vector<uint8_t> places_;     // Of each cost. Empty if all are whole.
  std::vector<std::string> names_;  // Empty if the nodes are numbered.
  absl::flat_hash_map<std::string, Node> nodes_by_name_;
  std::optional<Lookalikes> lookalikes_;
  Kind kind_ = Kind::kUndirected;
  // The edges that say that they go both ways, in rising order. It is empty if the kind is
  // kDirected, since each of them is then written twice.
  std::vector<size_t> both_ways_;
  reading::Memo<std::pair<int64_t, bool>, absl::StatusOr<Shared<Network>>> scaled_;
};

}  // namespace puzzled::graph
