// Go from one node of a graph to another. A move follows an edge, and is named by the node that it
// leads to. Of parallel edges, it takes the cheapest.

#pragma once

#include <string>
#include <vector>

#include "plugins/graph/drawing.h"
#include "plugins/graph/edge_list.h"
#include "puzzled/plugin.h"
#include "puzzled/quote.h"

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

  enum class Directed { kNo, kYes, kAuto };
  enum class Names { kChecked, kExact };

  Shared<graph::EdgeList> edges;
  std::string from;
  std::string to;
  Directed directed = Directed::kAuto;
  int64_t scale = 1;
  Names names = Names::kChecked;
  Shared<graph::Network> network;
  bool is_directed = false;
  State start = 0;
  State goal = 0;

  void Parameters(auto declare) {
    declare.Required("edges", edges,
                     "`u v`, `u -> v` or `u v cost` on each line or between semicolons; or CSV, "
                     "JSON or DIMACS");
    declare.Required("from", from, "the node to start at");
    declare.Goal("to", to, from, "the node to reach");
    declare("directed", directed, OneOf{"no", "yes", "auto"},
            "whether an edge leads only from u to v; auto is what the edges say, or else no");
    declare.ByName("scale", scale, Bounds{1, 1'000'000'000'000'000'000},
                   "every cost is multiplied by this, and must then be whole");
    declare("names", names, OneOf{"checked", "exact"},
            "whether a table may have two nodes whose names differ only in case");
  }

  absl::Status Prepare() {
    using Kind = graph::EdgeList::Kind;
    if (directed == Directed::kAuto && edges->kind() == Kind::kUnclear) {
      return Invalid(
          "directed: a comment, a column or a key speaks of directions in a way that is "
          "not read, so give directed=yes or directed=no");
    }
    if (const auto& alike = edges->lookalikes(); alike && names == Names::kChecked) {
      return Invalid("edges: it has the nodes ", Quote(alike->first), " and ", Quote(alike->second),
                     "; if they are one, write it one way, and if not, give names=exact");
    }
    is_directed =
        directed == Directed::kAuto ? edges->kind() == Kind::kDirected : directed == Directed::kYes;
    const absl::StatusOr<State> first = edges->Find(from);
    const absl::StatusOr<State> last = edges->Find(to);
    if (!first.ok()) return Invalid("from: ", first.status().message());
    if (!last.ok()) return Invalid("to: ", last.status().message());
    start = *first;
    goal = *last;
    const absl::StatusOr<Shared<graph::Network>> scaled = edges->Scaled(scale, is_directed);
    if (scaled.ok()) network = *scaled;
    return scaled.status();
  }

  State Start() const { return start; }
  State Goal() const { return goal; }
  bool UnitCosts() const { return !network->has_costs(); }

  void Moves(State node, auto move) const {
    network->Following(is_directed ? graph::kForwards : graph::kBothWays)
        .ForEachNeighbour(node, [&](State next, int64_t cost) { move(next, Cost{cost}); });
  }

  void ReverseMoves(State node, auto previous) const {
    network->Following(is_directed ? graph::kBackwards : graph::kBothWays)
        .ForEachNeighbour(node, [&](State before, int64_t /*cost*/) { previous(before); });
  }

  std::string Text(State node) const { return edges->Name(node); }

  uint64_t StateCount() const { return edges->nodes(); }
  static uint64_t Rank(State node) { return node; }
  static State Unrank(uint64_t rank) { return rank; }

  Picture Draw(State node) const {
    const graph::Drawing drawing(*edges, *network, is_directed, goal);
    Picture picture = drawing.IsSmall() ? drawing.Map(node) : drawing.Signpost(node);
    picture.goal = absl::StrCat("Go to ", Text(goal), ".");
    return picture;
  }

  // Each node is joined to one or two that come shortly before it, so that routes are long.
  void Randomize(Dice& dice) {
    // A player's own large graph is kept. In place of a small one, it is the largest with a map.
    const bool keeps_edges = dice.KeepsSize() && edges->nodes() > graph::Drawing::kMaxOnMap;
    if (dice.IsFree(edges) && !keeps_edges) {
      graph::Node nodes = graph::Drawing::kMaxOnMap;
      if (!dice.KeepsSize()) dice.Growing(nodes, 2, 12, 2000);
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
