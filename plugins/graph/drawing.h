// Pictures of a traveller at one node.

#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "plugins/graph/edge_list.h"
#include "puzzled/picture.h"

namespace puzzled::graph {

class Drawing {
 public:
  static constexpr Node kMaxOnMap = 14;

  Drawing(const EdgeList& edges, const Network& network, bool directed, Node goal)
      : edges_(edges), network_(network), directed_(directed), goal_(goal) {
    if (!IsSmall()) return;
    for (Node node = 0; node < edges.nodes(); ++node) AddToRing(node);
  }

  bool IsSmall() const { return edges_.nodes() <= kMaxOnMap; }

  // All the nodes in a ring, and the edges between them.
  Picture Map(Node at) const {
    Picture picture = {.width = 2 * radius_across() + kNodeWidth, .height = 2 * radius_down() + 1};
    for (Node from = 0; from < edges_.nodes(); ++from) {
      ForEachEdge(from, [&](Node to, int64_t cost) {
        if (directed_ ? from != to : from < to) AddEdge(from, to, cost, picture);
      });
    }
    for (Node node = 0; node < edges_.nodes(); ++node) {
      picture.Add(CellOf(node, Cell::kSpace, node == goal_ ? Cell::kGreen : Cell::kNeutral));
    }
    picture.Add(CellOf(at, Cell::kToken, Cell::kBlue));
    return picture;
  }

  // The node, and beside it the places that it leads to.
  Picture Signpost(Node at) const {
    constexpr int64_t kMaxSigns = 24;
    Picture picture = {.width = 7, .height = 0};
    ForEachEdge(at, [&](Node next, int64_t cost) {
      picture.cropped = picture.height == kMaxSigns;
      if (picture.cropped) return;
      const std::string arrow = network_.has_costs() ? absl::StrCat("-", cost, "->") : "->";
      picture.Add({2, picture.height, 3, 1, arrow, Cell::kText});
      const std::string name = edges_.Name(next);
      const std::string id = absl::StrCat("sign ", picture.height);
      picture.Add({.x = 5,
                   .y = picture.height,
                   .width = 2,
                   .label = name,
                   .kind = Cell::kSpace,
                   .color = next == goal_ ? Cell::kGreen : Cell::kNeutral,
                   .id = id});
      picture.AddAim({.move = name, .from = id});
      ++picture.height;
    });
    picture.height = std::max<int64_t>(picture.height, 1);
    picture.Add(
        {0, 0, 2, 1, edges_.Name(at), Cell::kToken, at == goal_ ? Cell::kGreen : Cell::kBlue});
    return picture;
  }

 private:
  static constexpr int64_t kNodeWidth = 2;

  int64_t radius_down() const { return std::ssize(ring_) > 8 ? 7 : 4; }
  int64_t radius_across() const { return radius_down() + 1; }

  void ForEachEdge(Node from, auto visit) const {
    network_.Following(directed_ ? kForwards : kBothWays).ForEachNeighbour(from, visit);
  }

  // Depth first, so that neighbours tend to be side by side and few edges cross.
  void AddToRing(Node node) {
    if (std::ranges::count(ring_, node) > 0) return;
    ring_.push_back(node);
    ForEachEdge(node, [&](Node next, int64_t /*cost*/) { AddToRing(next); });
  }

  Cell CellOf(Node node, Cell::Kind kind, Cell::Color color) const {
    const auto place = static_cast<double>(std::ranges::find(ring_, node) - ring_.begin());
    const double angle = 2 * std::numbers::pi * place / static_cast<double>(ring_.size());
    return {.x = std::lround(static_cast<double>(radius_across()) * (1 - std::cos(angle))),
            .y = std::lround(static_cast<double>(radius_down()) * (1 - std::sin(angle))),
            .width = kNodeWidth,
            .label = edges_.Name(node),
            .kind = kind,
            .color = color};
  }

  Cell::Point CentreOf(Node node) const {
    const Cell cell = CellOf(node, Cell::kPiece, Cell::kNeutral);
    return {static_cast<double>(cell.x) + kNodeWidth / 2.0, static_cast<double>(cell.y) + 0.5};
  }

  // Where an edge bends inwards, if a straight one would pass behind a node between its ends.
  std::optional<Cell::Point> BendOf(Node from, Node to) const {
    const auto nodes = std::ssize(ring_);
    const auto apart = std::abs(std::ranges::find(ring_, from) - std::ranges::find(ring_, to));
    const auto round = std::min(apart, nodes - apart);
    if (round < 2 || 4 * round > nodes) return std::nullopt;
    const Cell::Point start = CentreOf(from);
    const Cell::Point end = CentreOf(to);
    const Cell::Point middle = {static_cast<double>(radius_across()) + kNodeWidth / 2.0,
                                static_cast<double>(radius_down()) + 0.5};
    return Cell::Point{0.35 * (start.x + end.x) + 0.3 * middle.x,
                       0.35 * (start.y + end.y) + 0.3 * middle.y};
  }

  // Its cost and any arrowhead are nearer its end, so that they miss those of the edge back.
  void AddEdge(Node from, Node to, int64_t cost, Picture& picture) const {
    const std::optional<Cell::Point> bend = BendOf(from, to);
    const Cell::Point start = bend.value_or(CentreOf(from));
    const Cell::Point end = CentreOf(to);
    const double length = std::hypot(end.x - start.x, end.y - start.y);
    const auto point = [&](double along, double aside) {
      const double x = (end.x - start.x) / length;
      const double y = (end.y - start.y) / length;
      return Cell::Point{start.x + along * x - aside * y, start.y + along * y + aside * x};
    };
    const auto add_line = [&](Cell::Point first, Cell::Point last, std::string label) {
      picture.Add({.x = static_cast<int64_t>(first.x),
                   .y = static_cast<int64_t>(first.y),
                   .label = std::move(label),
                   .kind = Cell::kSpace,
                   .outline = {first, last}});
    };
    if (bend) add_line(CentreOf(from), start, "");
    add_line(start, end, "");
    const double mark = (bend ? 0.25 : 0.6) * length;
    if (directed_) {
      add_line(point(mark + 0.35, 0.18), point(mark + 0.6, 0), "");
      add_line(point(mark + 0.35, -0.18), point(mark + 0.6, 0), "");
    }
    if (network_.has_costs()) add_line(point(mark, 0), point(mark, 0), absl::StrCat(cost));
  }

  const EdgeList& edges_;
  const Network& network_;
  const bool directed_;
  const Node goal_;
  std::vector<Node> ring_;
};

}  // namespace puzzled::graph
