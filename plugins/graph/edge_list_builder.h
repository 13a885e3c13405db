#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plugins/graph/edge_list.h"
#include "plugins/reading/fault.h"

namespace puzzled::graph {

// What the text says of one edge's direction.
enum class Way { kUnsaid, kForwards, kBoth };

// Gathers the edges of a text in any form, and refuses those that could mean two things. It throws
// a Fault.
class EdgeListBuilder {
 public:
  // `unit` is what the text's places are counted in, such as "line".
  explicit EdgeListBuilder(const char* unit) : unit_(unit) {}

  const char* unit() const { return unit_; }
  uint64_t place() const { return place_; }
  void MoveTo(uint64_t place) { place_ = place; }

  [[noreturn]] void Refuse(const auto&... pieces) const { RefuseAt(place_, pieces...); }
  [[noreturn]] void RefuseAt(uint64_t place, const auto&... pieces) const {
    reading::Refuse(unit_, " ", place, ": ", pieces...);
  }

  bool empty() const { return list_.names_.empty(); }
  const std::vector<std::string>& names() const { return list_.names_; }
  bool Has(absl::string_view name) const { return list_.nodes_by_name_.contains(NormalName(name)); }

  Node AddNode(absl::string_view name);

  // The cost is empty if the edge has none.
  void AddEdge(absl::string_view from, absl::string_view to, absl::string_view cost, Way way);

  // For the edges that do not say.
  void SetKind(EdgeList::Kind kind) { list_.kind_ = kind; }

  // The text speaks of directions, but does not plainly say that it has them.
  void SuspectDirections() {
    if (list_.kind_ == EdgeList::Kind::kUndirected) list_.kind_ = EdgeList::Kind::kUnclear;
  }

  // For a text whose first row was read as an edge only because it has the shape of one.
  void RefuseCounts() const;
  void RefuseMatrix() const;
  void RefuseWordBetweenNodes() const;

  // For a table with no header.
  void RefuseCostsInNames() const;

  void NoteLookalikes() { list_.lookalikes_ = FindLookalikes(list_.names_); }

  EdgeList Finish() &&;

 private:
  bool FitsCounts(uint64_t nodes, uint64_t count) const;
  void CheckSpellings() const;
  void SettleDirections();

  const char* const unit_;
  uint64_t place_ = 1;
  EdgeList list_;
  std::vector<Edge> edges_;
  size_t edges_with_costs_ = 0;
  bool first_has_cost_ = false;
  bool first_has_way_ = false;
  std::vector<size_t> both_ways_;  // Of the edges.
  // The first place with an edge of that kind.
  std::optional<uint64_t> first_unsaid_;
  std::optional<uint64_t> first_forwards_;
};

}  // namespace puzzled::graph
