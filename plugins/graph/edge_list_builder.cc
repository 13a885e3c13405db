#include "plugins/graph/edge_list_builder.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "plugins/reading/lines.h"
#include "puzzled/quote.h"

namespace puzzled::graph {

Node EdgeListBuilder::AddNode(absl::string_view name) {
  constexpr size_t kMaxNameBytes = 4096;
  if (const auto found = list_.nodes_by_name_.find(name); found != list_.nodes_by_name_.end()) {
    return found->second;
  }
  if (name.size() > kMaxNameBytes) Refuse(Quote(name), " is over ", kMaxNameBytes, " bytes long");
  std::string normal = NormalName(name);
  if (normal.empty()) Refuse("a node's name is empty");
  const auto [entry, added] = list_.nodes_by_name_.try_emplace(normal, list_.names_.size());
  if (added) list_.names_.push_back(std::move(normal));
  if (std::ssize(list_.names_) > EdgeList::kMaxNodes) {
    Refuse("there are more than ", EdgeList::kMaxNodes, " nodes");
  }
  return entry->second;
}

void EdgeListBuilder::AddEdge(absl::string_view from, absl::string_view to, absl::string_view cost,
                              Way way) {
  const std::optional<Decimal> amount = cost.empty() ? Decimal() : Decimal::Parse(cost);
  if (!amount) {
    Refuse("the cost ", Quote(cost),
           " is not a number from 0 to 2^63 - 1, with at most 18 digits "
           "after its point",
           edges_.empty() && std::ranges::none_of(cost, absl::ascii_isdigit)
               ? "; if this is a header, call the columns from, to and cost"
               : "");
  }
  if (std::ssize(edges_) == EdgeList::kMaxEdges) {
    Refuse("there are more than ", EdgeList::kMaxEdges, " edges");
  }
  if (edges_.empty()) {
    first_has_cost_ = !cost.empty();
    first_has_way_ = way != Way::kUnsaid;
  }
  if (!cost.empty()) ++edges_with_costs_;
  if (way == Way::kUnsaid && !first_unsaid_) first_unsaid_ = place_;
  if (way == Way::kForwards && !first_forwards_) first_forwards_ = place_;
  if (way == Way::kBoth) both_ways_.push_back(edges_.size());
  if (amount->places > 0) {
    list_.places_.resize(edges_.size());
    list_.places_.push_back(amount->places);
  }
  const Node start = AddNode(from);
  edges_.push_back({start, AddNode(to), amount->digits});
}

// A contest's file begins with `n m` or `n m k`, and may have queries after its m edges.
bool EdgeListBuilder::FitsCounts(uint64_t nodes, uint64_t count) const {
  const uint64_t rest = edges_.size() - 1;
  const bool only_first_lacks_cost = !first_has_cost_ && edges_with_costs_ == rest;
  if (rest == count || only_first_lacks_cost) return true;
  if (rest < count) return false;

  // A true first edge seldom joins the two highest nodes, or leads beyond all the others.
  const bool could_connect_all = count + 1 >= nodes;
  const bool only_edges_have_costs = edges_with_costs_ == count + (first_has_cost_ ? 1 : 0);
  const uint64_t stated_queries = first_has_cost_ ? edges_[0].cost : 1;
  return could_connect_all || only_edges_have_costs || rest - count == stated_queries;
}

void EdgeListBuilder::RefuseCounts() const {
  uint64_t nodes = 0;
  uint64_t count = 0;
  if (edges_.size() < 2 || first_has_way_ ||
      !absl::SimpleAtoi(list_.names_[edges_[0].from], &nodes) ||
      !absl::SimpleAtoi(list_.names_[edges_[0].to], &count) || count == 0) {
    return;
  }
  if (!FitsCounts(nodes, count)) return;

  const auto is_in_range = [&](Node node) {
    uint64_t number = 0;
    return absl::SimpleAtoi(list_.names_[node], &number) && number <= nodes;
  };
  const auto is_counted = [&](const Edge& edge) {
    return is_in_range(edge.from) && is_in_range(edge.to);
  };
  if (!std::all_of(edges_.begin() + 1, edges_.end(), is_counted)) return;
  reading::Refuse(
      "the first line looks like the numbers of nodes and edges; if it is, take it out or use "
      "replay, and if it is an edge, move it down or put the header `from to cost` above it");
}

// Three rows of three numbers with zeros on the diagonal.
void EdgeListBuilder::RefuseMatrix() const {
  if (edges_.size() != 3 || edges_with_costs_ != 3 || first_has_way_) return;
  if (list_.names_[edges_[0].from] != "0" || list_.names_[edges_[1].to] != "0") return;
  if (edges_[2].cost != 0 || !std::ranges::all_of(list_.names_, reading::IsDigits)) return;
  reading::Refuse(
      "it looks like an adjacency matrix, which is not read; give a list of edges, and if this is "
      "one, put the header `from to cost` above it");
}

// Rows such as `1 to 2` and `2 to 3`, which all have the same word between two numbers.
void EdgeListBuilder::RefuseWordBetweenNodes() const {
  if (edges_.empty() || edges_with_costs_ != edges_.size() || first_has_way_) return;
  const Node word = edges_[0].to;
  if (!std::ranges::all_of(list_.names_[word], absl::ascii_isalpha)) return;
  const auto has_word = [&](const Edge& edge) {
    return edge.to == word && reading::IsDigits(list_.names_[edge.from]);
  };
  if (!std::ranges::all_of(edges_, has_word)) return;
  reading::Refuse(Quote(list_.names_[word]),
                  " could stand between two nodes; if it does, write `u v` or `u -> v`, and if it "
                  "is a node, put the header `from to cost` above the edges");
}

// In `1, 2 5`, the field `2 5` is no name, since 2 is a node or a number.
void EdgeListBuilder::RefuseCostsInNames() const {
  if (edges_with_costs_ > 0) return;
  for (const absl::string_view name : list_.names_) {
    const size_t blank = name.rfind(' ');
    if (blank == absl::string_view::npos || !Decimal::Parse(name.substr(blank + 1))) continue;
    if (!reading::IsDigits(name.substr(0, blank)) && !Has(name.substr(0, blank))) continue;
    reading::Refuse(Quote(name),
                    " could be a name, or a node and a cost; put the same separator "
                    "before a cost, or the header `from,to` above names");
  }
}

// A column of numbers with a gap in it is often saved with points, and its neighbour without.
void EdgeListBuilder::CheckSpellings() const {
  for (const std::string& name : list_.names_) {
    const size_t point = name.find_last_not_of('0');
    if (point == std::string::npos || name[point] != '.') continue;
    const std::string whole = name.substr(0, point);
    if (!reading::IsDigits(whole) || !list_.nodes_by_name_.contains(whole)) continue;
    reading::Refuse("it has the nodes ", Quote(whole), " and ", Quote(name),
                    "; if they are one, write it one way, and if not, give one another name");
  }
}

void EdgeListBuilder::SettleDirections() {
  const bool is_directed = list_.kind_ == EdgeList::Kind::kDirected;
  if (first_forwards_ && first_unsaid_ && !is_directed) {
    RefuseAt(*first_unsaid_, "this edge has no direction, but that of ", unit_, " ",
             *first_forwards_, " has one; give every edge -> or <->");
  }
  if (!first_forwards_ && !is_directed) {
    list_.both_ways_ = std::move(both_ways_);
    return;
  }
  list_.kind_ = EdgeList::Kind::kDirected;
  for (const size_t index : both_ways_) {
    const Edge edge = edges_[index];
    edges_.push_back({edge.to, edge.from, edge.cost});
    if (!list_.places_.empty()) list_.places_.push_back(list_.places_[index]);
  }
}

EdgeList EdgeListBuilder::Finish() && {
  if (empty()) reading::Refuse("there are none");
  CheckSpellings();
  if (!list_.places_.empty()) list_.places_.resize(edges_.size());
  SettleDirections();
  list_.written_ = Shared(Network(list_.names_.size(), std::move(edges_)));
  return std::move(list_);
}

}  // namespace puzzled::graph
