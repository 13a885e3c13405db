#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_join.h"
#include "plugins/graph/graph.h"

namespace puzzled {
namespace {

using graph::EdgeList;
using graph::Node;

// Reads the numbers of nodes and edges, and then the edges.
void ReadEdges(auto& values, bool with_costs, Graph& graph) {
  int64_t nodes = 0;
  int64_t count = 0;
  values(nodes, count);
  values.EndRecord();
  if (nodes < 1 || nodes > EdgeList::kMaxNodes || count < 0 || count > EdgeList::kMaxEdges) {
    return values.RefuseFile("there must be 1 to ", EdgeList::kMaxNodes, " nodes and up to ",
                             EdgeList::kMaxEdges, " edges, not ", nodes, " and ", count);
  }
  std::vector<graph::Edge> edges;
  edges.reserve(count);
  while (std::ssize(edges) < count && values.ok()) {
    int64_t from = 0;
    int64_t to = 0;
    int64_t cost = 1;
    values(from, to);
    if (with_costs) values(cost);
    values.EndRecord();
    if (std::min(from, to) < 1 || std::max(from, to) > nodes) {
      return values.RefuseFile("the edge ", from, " ", to, " has a node that is not from 1 to ",
                               nodes);
    }
    if (cost < 0) return values.RefuseFile("the cost ", cost, " is negative");
    edges.push_back({static_cast<Node>(from - 1), static_cast<Node>(to - 1), cost});
  }
  graph.edges = Shared(EdgeList(nodes, std::move(edges)));
}

void WriteEdges(Output& out, const EdgeList& list, char after_nodes, bool with_costs) {
  const std::vector<Node> numbers = list.Numbers();
  out(list.nodes(), after_nodes, list.edges().size(), '\n');
  for (const graph::Edge& edge : list.edges()) {
    out(numbers[edge.from], ' ', numbers[edge.to]);
    if (with_costs) out(' ', edge.cost);
    out('\n');
  }
}

// Edges from each node to the next, and now and then to the one after that. The way from the first
// node to the last is long, which it seldom is among edges that are drawn at random.
std::vector<graph::Edge> RandomChain(Dice& dice, Node nodes, int64_t min_cost, int64_t max_cost) {
  auto between = dice.BulkRolls(3 * int64_t{nodes});
  std::vector<graph::Edge> edges;
  for (Node node = 0; node + 1 < nodes; ++node) {
    edges.push_back({node, node + 1, between(min_cost, max_cost)});
    if (node + 2 < nodes && between(0, 7) == 7) {
      edges.push_back({node, node + 2, between(min_cost, max_cost)});
    }
  }
  return edges;
}

void RequireAtMost(Dice& dice, const EdgeList& list, Node nodes, size_t edges) {
  dice.Require(list.nodes() <= nodes && !list.edges().empty() && list.edges().size() <= edges);
}

}  // namespace

struct Cses1667 {
  static constexpr char kName[] = "cses1667";
  static constexpr char kSummary[] =
      "n m, then undirected edges; prints IMPOSSIBLE, or the number of nodes on any shortest route "
      "from 1 to n, and that route";
  static constexpr Judge kJudge = {
      .max_cases = 1, .prints = Judge::kStates, .accepts = Judge::kAnyShortest};
  static constexpr Node kMaxNodes = 100'000;
  static constexpr int64_t kMaxEdges = 200'000;

  static bool Read(auto& values, Graph& graph) {
    ReadEdges(values, /*with_costs=*/false, graph);
    SetEnds(graph);
    return true;
  }

  static void Write(Output& out, const Graph& graph) {
    WriteEdges(out, *graph.edges, ' ', /*with_costs=*/false);
  }

  // The judge has no loops and no parallel edges.
  static std::vector<graph::Edge> RandomEdges(Dice& dice, Node nodes) {
    if (dice.Between(0, 3) == 1) return RandomChain(dice, nodes, 1, 1);
    const int64_t tries = dice.Between(1, std::min<int64_t>(3 * int64_t{nodes}, kMaxEdges));
    auto between = dice.BulkRolls(2 * tries);
    absl::flat_hash_set<std::pair<Node, Node>> joined;
    std::vector<graph::Edge> edges;
    for (int64_t tried = 0; tried < tries; ++tried) {
      const auto from = static_cast<Node>(between(0, nodes - 1));
      const auto to = static_cast<Node>((from + between(1, nodes - 1)) % nodes);
      if (joined.insert(std::minmax(from, to)).second) edges.push_back({from, to, 1});
    }
    return edges;
  }

  static void Randomize(Dice& dice, Graph& graph) {
    if (dice.IsFree(graph.edges)) {
      const auto nodes = static_cast<Node>(dice.MostlySmall(2, kMaxNodes));
      graph.edges = Shared(EdgeList(nodes, RandomEdges(dice, nodes)));
    }
    RequireAtMost(dice, *graph.edges, kMaxNodes, kMaxEdges);
    SetEnds(graph);
  }

  static void Print(Output& out, const Graph& /*graph*/, const Answer& answer) {
    if (!answer.solved) return out("IMPOSSIBLE\n");
    out(answer.steps + 1, '\n', absl::StrJoin(answer.states, " "), '\n');
  }

  static void Scan(Words& words, Answer& answer) {
    if (words.Take("IMPOSSIBLE")) return;
    answer.solved = true;
    answer.steps = words.Count() - 1;
    if (answer.steps < 0) words.Refuse("a route has at least one node");
    while (words.ok() && std::ssize(answer.states) <= answer.steps) {
      answer.states.emplace_back(words.Next());
    }
  }

 private:
  static void SetEnds(Graph& graph) {
    graph.from = "1";
    graph.to = absl::StrCat(graph.edges->nodes());
  }
};

struct Boj1916 {
  static constexpr char kName[] = "boj1916";
  static constexpr char kSummary[] =
      "N, M, then directed edges u v cost, then from and to; prints the least cost, or -1";
  static constexpr Judge kJudge = {.max_cases = 1};
  static constexpr Node kMaxNodes = 1000;
  static constexpr int64_t kMaxEdges = 100'000;
  static constexpr int64_t kMaxCost = 99'999;

  static bool Read(auto& values, Graph& graph) {
    ReadEdges(values, /*with_costs=*/true, graph);
    int64_t from = 0;
    int64_t to = 0;
    values(from, to);
    graph.from = absl::StrCat(from);
    graph.to = absl::StrCat(to);
    graph.directed = Graph::Directed::kYes;
    return true;
  }

  static void Write(Output& out, const Graph& graph) {
    WriteEdges(out, *graph.edges, '\n', /*with_costs=*/true);
    const std::vector<Node> numbers = graph.edges->Numbers();
    out(numbers[graph.start], ' ', numbers[graph.goal], '\n');
  }

  // The judge promises a route, so the last edge is one.
  static std::vector<graph::Edge> RandomEdges(Dice& dice, Node nodes, Node from, Node to,
                                              int64_t max_cost) {
    std::vector<graph::Edge> edges(dice.MostlySmall(0, kMaxEdges - 1));
    auto between = dice.BulkRolls(3 * std::ssize(edges));
    for (graph::Edge& edge : edges) {
      edge.from = between(0, nodes - 1);
      edge.to = between(0, nodes - 1);
      edge.cost = between(0, max_cost);
    }
    edges.push_back({from, to, std::min(4 * max_cost, kMaxCost)});
    return edges;
  }

  static void Randomize(Dice& dice, Graph& graph) {
    graph.directed = Graph::Directed::kYes;
    if (!dice.IsFree(graph.edges)) {
      RequireAtMost(dice, *graph.edges, kMaxNodes, kMaxEdges);
      return graph.Randomize(dice);
    }
    const auto nodes = static_cast<Node>(dice.MostlySmall(1, kMaxNodes));
    const int64_t max_cost = dice.MostlySmall(1, kMaxCost);
    Node from = 0;
    Node to = nodes - 1;
    if (nodes > 1 && dice.Between(0, 3) == 1) {
      graph.edges = Shared(EdgeList(nodes, RandomChain(dice, nodes, max_cost / 2, max_cost)));
    } else {
      from += dice.Between(0, nodes - 1);
      to -= dice.Between(0, nodes - 1);
      graph.edges = Shared(EdgeList(nodes, RandomEdges(dice, nodes, from, to, max_cost)));
    }
    graph.from = graph.edges->Name(from);
    graph.to = graph.edges->Name(to);
  }

  static void Print(Output& out, const Graph& /*graph*/, const Answer& answer) {
    out(answer.cost, '\n');
  }
};

PUZZLED_PLUGIN(Graph, Costs, Cses1667, Boj1916)

}  // namespace puzzled
