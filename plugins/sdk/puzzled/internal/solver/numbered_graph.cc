#include "puzzled/internal/solver/numbered_graph.h"

#include <algorithm>

namespace puzzled::internal {

std::vector<StateId> NumberedGraph::Successors(StateId state) {
  std::vector<Arc> arcs;
  arcs.reserve(kUsualMoves);
  ListArcs(state, arcs);
  std::vector<StateId> successors(arcs.size());
  std::ranges::transform(arcs, successors.begin(), &Arc::to);
  return successors;
}

}  // namespace puzzled::internal
