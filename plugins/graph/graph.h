// Go from one node of a graph to another. A move follows an edge, and is named by the node that it
// leads to. Of parallel edges, it takes the cheapest.

#pragma once

#include <string>
#include <vector>

#include "plugins/graph/drawing.h"
#include "plugins/graph/edge_list.h"
#include "puzzled/plugin.h"

namespace puzzled {

struct Graph {
  static constexpr char kName[] = "graph";
  static constexpr char kSummary[] =
      "Find the shortest or cheapest route between two nodes of a graph";
  static constexpr char kExample[] =
      "\"home mill; home ford; mill bridge; ford wood; wood bridge; bridge town; wood town\" home "
      "town";
  static constexpr char kStartParameter[] = "from";
  using State = graph::Node;

  Shared<graph::EdgeList> edges;
  std::string from;
  std::string to;
  bool directed = false;
  State start = 0;
  State goal = 0;

  void Parameters(auto declare) {
    declare.Required("edges", edges, "`u v` or `u v cost` on each line, or between semicolons");
    declare.Required("from", from, "the node to start at");
    declare.Goal("to", to, from, "the node to reach");
    declare("directed", directed, OneOf{"no", "yes"}, "whether an edge leads only from u to v");
  }

  absl::Status Prepare() {
    const std::optional<State> first = edges->Find(from);
    const std::optional<State> last = edges->Find(to);
    if (!first) return Invalid("from: ", Quote(from), " is no node of the graph");
    if (!last) return Invalid("to: ", Quote(to), " is no node of the graph");
    start = *first;
    goal = *last;
    return absl::OkStatus();
  }

  State Start() const { return start; }
  State Goal() const { return goal; }
  bool UnitCosts() const { return !edges->has_costs(); }

  void Moves(State node, auto move) const {
    edges->Following(directed ? graph::kForwards : graph::kBothWays)
        .ForEachNeighbour(node, [&](State next, int64_t cost) { move(next, Cost{cost}); });
  }

  void ReverseMoves(State node, auto previous) const {
    edges->Following(directed ? graph::kBackwards : graph::kBothWays)
        .ForEachNeighbour(node, [&](State before, int64_t /*cost*/) { previous(before); });
  }

  std::string Text(State node) const { return edges->Name(node); }

  uint64_t StateCount() const { return edges->nodes(); }
  static uint64_t Rank(State node) { return node; }
  static State Unrank(uint64_t rank) { return rank; }

  Picture Draw(State node) const {
    const graph::Drawing drawing(*edges, directed, goal);
    return drawing.IsSmall() ? drawing.Map(node) : drawing.Signpost(node);
  }

  // Each node is joined to one or two that come shortly before it, so that routes are long.
  void Randomize(Dice& dice) {
    if (dice.IsFree(edges)) {
      graph::Node nodes = 0;
      dice.Growing(nodes, 2, 12, 2000);
      std::vector<graph::Edge> list;
      for (graph::Node node = 1; node < nodes; ++node) {
        for (int64_t links = dice.Between(1, 2); links > 0; --links) {
          const auto back =
              static_cast<graph::Node>(dice.Between(1, std::min<graph::Node>(node, 4)));
          list.push_back({node - back, node, 1});
        }
      }
      edges = Shared(graph::EdgeList(nodes, std::move(list)));
    }
    if (dice.IsFree(from)) from = edges->Name(dice.Between(0, edges->nodes() - 1));
    if (dice.IsFree(to)) to = edges->Name(dice.Between(0, edges->nodes() - 1));
  }
};

}  // namespace puzzled
