// A graph's edges as they were given, and how they are written.

#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "plugins/graph/adjacency.h"
#include "puzzled/lazy.h"
#include "puzzled/parameters.h"
#include "puzzled/quote.h"

namespace puzzled::graph {

class EdgeList {
 public:
  static constexpr char kTypeName[] = "edges";
  static constexpr int64_t kMostNodes = 1 << 24;
  static constexpr int64_t kMostEdges = 1 << 24;

  EdgeList() = default;

  // With nodes that are called 1 to `nodes`.
  EdgeList(Node nodes, std::vector<Edge> edges) : nodes_(nodes), edges_(std::move(edges)) {
    NoteCosts();
  }

  // Each line, or part between semicolons, is `u v` or `u v cost`; or `(u)` for a node with no
  // edge.
  static absl::StatusOr<EdgeList> Parse(absl::string_view text) {
    EdgeList list;
    int64_t line_number = 0;
    for (const absl::string_view line : absl::StrSplit(text, '\n')) {
      ++line_number;
      const absl::Status added = list.AddLine(line);
      if (!added.ok()) return Invalid("line ", line_number, ": ", added.message());
    }
    if (list.nodes_ == 0) return Invalid("there are none");
    if (line_number > 1 && list.BeginsWithCounts()) {
      return Invalid(
          "the first line looks like the numbers of nodes and edges; if it is, take it out "
          "or use replay, and if it is an edge, move it down");
    }
    list.NoteCosts();
    return list;
  }

  std::string Text() const {
    std::string text;
    std::vector<bool> has_edge(nodes_);
    for (const Edge& edge : edges_) {
      absl::StrAppend(&text, text.empty() ? "" : "; ", Name(edge.from), " ", Name(edge.to));
      if (has_costs_) absl::StrAppend(&text, " ", edge.cost);
      has_edge[edge.from] = true;
      has_edge[edge.to] = true;
    }
    for (Node node = 0; node < nodes_; ++node) {
      if (!has_edge[node]) absl::StrAppend(&text, text.empty() ? "(" : "; (", Name(node), ")");
    }
    return text;
  }

  Node nodes() const { return nodes_; }
  const std::vector<Edge>& edges() const { return edges_; }
  bool has_costs() const { return has_costs_; }

  std::string Name(Node node) const {
    return names_.empty() ? absl::StrCat(node + 1) : names_[node];
  }

  std::optional<Node> Find(const std::string& name) const {
    if (names_.empty()) return NodeNumbered(name, nodes_);
    const auto found = nodes_by_name_.find(name);
    return found == nodes_by_name_.end() ? std::nullopt : std::optional(found->second);
  }

  // For each node, a number from 1 to nodes(). They are the names, if those are such numbers.
  std::vector<Node> Numbers() const {
    std::vector<Node> numbers(nodes_);
    bool are_names = !names_.empty();
    for (Node node = 0; node < nodes_ && are_names; ++node) {
      const std::optional<Node> named = NodeNumbered(names_[node], nodes_);
      are_names = named.has_value();
      numbers[node] = named.value_or(0) + 1;
    }
    for (Node node = 0; node < nodes_ && !are_names; ++node) numbers[node] = node + 1;
    return numbers;
  }

  const Adjacency& Following(Direction direction) const {
    return adjacencies_[direction].Get(
        [&] { return Adjacency(nodes_, edges_, direction, has_costs_); });
  }

 private:
  static std::optional<Node> NodeNumbered(const std::string& name, Node nodes) {
    Node number = 0;
    const bool is_number = absl::SimpleAtoi(name, &number) && name[0] >= '1' && name[0] <= '9';
    return is_number && number <= nodes ? std::optional(number - 1) : std::nullopt;
  }

  Node Intern(absl::string_view name) {
    const auto [entry, added] = nodes_by_name_.try_emplace(name, nodes_);
    if (added) {
      names_.emplace_back(name);
      ++nodes_;
    }
    return entry->second;
  }

  absl::Status AddLine(absl::string_view line) {
    line = absl::StripAsciiWhitespace(line);
    if (line == "#" || absl::StartsWith(line, "# ") || absl::StartsWith(line, "//")) {
      return absl::OkStatus();
    }
    // A spreadsheet may put semicolons between the words of one edge.
    const bool has_only_semicolons = line.find_first_of(" \t,()") == absl::string_view::npos;
    if (has_only_semicolons) return AddEdge(line);
    for (const absl::string_view part : absl::StrSplit(line, ';')) {
      if (absl::Status added = AddEdge(part); !added.ok()) return added;
    }
    return absl::OkStatus();
  }

  absl::Status AddEdge(absl::string_view text) {
    absl::InlinedVector<absl::string_view, 4> words;
    for (const absl::string_view word :
         absl::StrSplit(text, absl::ByAnyChar(" \t\r,;\""), absl::SkipEmpty())) {
      words.push_back(word);
    }
    if (words.empty()) return absl::OkStatus();
    if (words.size() == 1 && words[0].size() > 2 && words[0].front() == '(' &&
        words[0].back() == ')') {
      Intern(words[0].substr(1, words[0].size() - 2));
      return absl::OkStatus();
    }
    if (words.size() < 2 || words.size() > 3) {
      return Invalid(Quote(text), " is not `u v` or `u v cost`");
    }
    int64_t cost = 1;
    if (words.size() == 3 && (!absl::SimpleAtoi(words[2], &cost) || cost < 0)) {
      return Invalid("the cost ", Quote(words[2]), " is not a whole number from 0 to 2^63 - 1");
    }
    if (std::ssize(edges_) == kMostEdges) {
      return Invalid("there are more than ", kMostEdges, " edges");
    }
    const Node from = Intern(words[0]);
    edges_.push_back({from, Intern(words[1]), cost});
    return absl::OkStatus();
  }

  // As the `n m` of a contest's file does.
  bool BeginsWithCounts() const {
    Node most = 0;
    if (edges_.size() < 2 || edges_[0].cost != 1 ||
        !absl::SimpleAtoi(names_[edges_[0].from], &most)) {
      return false;
    }
    if (names_[edges_[0].to] != absl::StrCat(edges_.size() - 1)) return false;
    const auto is_in_range = [&](Node node) {
      return names_[node] == "0" || NodeNumbered(names_[node], most);
    };
    return std::all_of(edges_.begin() + 1, edges_.end(), [&](const Edge& edge) {
      return is_in_range(edge.from) && is_in_range(edge.to);
    });
  }

  void NoteCosts() {
    has_costs_ = std::ranges::any_of(edges_, [](const Edge& edge) { return edge.cost != 1; });
  }

  Node nodes_ = 0;
  std::vector<Edge> edges_;
  bool has_costs_ = false;
  std::vector<std::string> names_;  // Empty if the nodes are numbered.
  absl::flat_hash_map<std::string, Node> nodes_by_name_;
  std::array<Lazy<Adjacency>, 3> adjacencies_;  // By Direction.
};

}  // namespace puzzled::graph
