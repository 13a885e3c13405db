#include "plugins/graph/edge_list.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "plugins/graph/read_edges.h"
#include "plugins/reading/fault.h"
#include "puzzled/quote.h"

namespace puzzled::graph {
namespace {

std::optional<Node> NodeNumbered(const std::string& name, Node nodes) {
  Node number = 0;
  const bool is_number = absl::SimpleAtoi(name, &number) && name[0] >= '1' && name[0] <= '9';
  return is_number && number <= nodes ? std::optional(number - 1) : std::nullopt;
}

std::string AsWord(const std::string& name) {
  const auto is_plain = [](char c) { return absl::ascii_isalnum(c) || c == '_'; };
  if (std::ranges::all_of(name, is_plain)) return name;
  return absl::StrCat("\"", absl::StrReplaceAll(name, {{"\"", "\"\""}}), "\"");
}

}  // namespace

absl::StatusOr<EdgeList> EdgeList::Parse(absl::string_view text) {
  return reading::Catching([&] { return ReadEdges(text); });
}

std::string EdgeList::Text() const {
  const bool has_costs = written_->has_costs() || !places_.empty();
  const char* const usual_link = kind_ == Kind::kDirected ? " -> " : " ";
  std::string text;
  std::vector<bool> has_edge(nodes());
  for (size_t index = 0; index < edges().size(); ++index) {
    const Edge& edge = edges()[index];
    const char* const link = std::ranges::binary_search(both_ways_, index) ? " <-> " : usual_link;
    absl::StrAppend(&text, text.empty() ? "" : "; ", AsWord(Name(edge.from)), link,
                    AsWord(Name(edge.to)));
    if (has_costs) absl::StrAppend(&text, " ", CostOf(index).Text());
    has_edge[edge.from] = true;
    has_edge[edge.to] = true;
  }
  for (Node node = 0; node < nodes(); ++node) {
    if (has_edge[node]) continue;
    absl::StrAppend(&text, text.empty() ? "(" : "; (", AsWord(Name(node)), ")");
  }
  return text;
}

absl::StatusOr<Node> EdgeList::Find(const std::string& name) const {
  constexpr Node kMaxListed = 3;
  if (names_.empty()) {
    if (const std::optional<Node> node = NodeNumbered(name, nodes())) return *node;
    return Invalid(Quote(name), " is no node of the graph, whose nodes are 1 to ", nodes());
  }
  const auto found = nodes_by_name_.find(NormalName(name));
  if (found != nodes_by_name_.end()) return found->second;
  std::string listed;
  for (Node node = 0; node < std::min(nodes(), kMaxListed); ++node) {
    absl::StrAppend(&listed, node == 0 ? "" : ", ", Quote(Name(node)));
  }
  return Invalid(Quote(name), " is no node of the graph, which has ", listed,
                 nodes() > kMaxListed ? absl::StrCat(" and ", nodes() - kMaxListed, " more") : "");
}

std::vector<Node> EdgeList::Numbers() const {
  std::vector<Node> numbers;
  for (const std::string& name : names_) {
    const std::optional<Node> named = NodeNumbered(name, nodes());
    if (!named) break;
    numbers.push_back(*named + 1);
  }
  if (numbers.size() == nodes()) return numbers;
  numbers.resize(nodes());
  std::iota(numbers.begin(), numbers.end(), 1);
  return numbers;
}

absl::StatusOr<Shared<Network>> EdgeList::Scaled(int64_t scale, bool directed) const {
  const bool adds_ways_back = directed && !both_ways_.empty();
  if (scale == 1 && places_.empty() && !adds_ways_back) return written_;
  return scaled_.Get(std::pair(scale, adds_ways_back),
                     [&] { return Scale(scale, adds_ways_back); });
}

absl::StatusOr<Shared<Network>> EdgeList::Scale(int64_t scale, bool adds_ways_back) const {
  std::vector<Edge> scaled = edges();
  for (size_t index = 0; index < scaled.size(); ++index) {
    const std::optional<int64_t> cost = CostOf(index).Times(scale);
    if (!cost) return RefuseScale(index, scale);
    scaled[index].cost = *cost;
  }
  if (adds_ways_back) {
    for (const size_t index : both_ways_) {
      const Edge edge = scaled[index];
      scaled.push_back({edge.to, edge.from, edge.cost});
    }
  }
  return Shared(Network(nodes(), std::move(scaled)));
}

absl::Status EdgeList::RefuseScale(size_t edge, int64_t scale) const {
  const Decimal cost = CostOf(edge);
  const std::string subject = absl::StrCat(
      "scale: the cost ", cost.Text(), " from ", Quote(Name(edges()[edge].from)), " to ",
      Quote(Name(edges()[edge].to)), scale == 1 ? "" : absl::StrCat(", times ", scale, ","));
  // A product that is whole has failed by its size alone.
  int64_t unit = 1;
  for (int place = 0; place < cost.places; ++place) unit *= 10;
  if (__int128_t{cost.digits} * scale % unit == 0) return Invalid(subject, " is over 2^63 - 1");
  return Invalid(subject, " is not whole; give scale=1",
                 std::string(std::ranges::max(places_), '0'), ", which multiplies every cost");
}

}  // namespace puzzled::graph
