// The forms in which edges are read. Each function throws a Fault.

#pragma once

#include "absl/strings/string_view.h"
#include "plugins/graph/edge_list.h"

namespace puzzled::graph {

// Tells the form from how the text begins, and names the well-known ones that are not read.
EdgeList ReadEdges(absl::string_view text);

// A list of `[u, v]`, `[u, v, cost]` or objects; or an object with such a list as `edges` or
// `links`.
EdgeList ReadJsonEdges(absl::string_view text);

// `p sp NODES ARCS` and lines of `a u v cost`, or `p edge NODES EDGES` and lines of `e u v`.
bool IsDimacs(absl::string_view text);
EdgeList ReadDimacs(absl::string_view text);

// An edge on each line: in words, or as the rows of a table with commas, semicolons or tabs.
EdgeList ReadEdgeLines(absl::string_view text);

}  // namespace puzzled::graph
