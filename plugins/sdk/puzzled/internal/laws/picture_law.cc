#include <set>
#include <string>

#include "puzzled/internal/laws/laws.h"

namespace puzzled::internal {

Finding CheckPicture(const Trial& trial, StateId state) {
  if (!trial.solver.Has("pictures")) return {};
  const Picture picture = trial.graph.Draw(state, {});
  const auto broken = [&](const char* fault, const std::string& name) {
    return Broken("the picture of ", trial.Show(state), fault, Quoted(name));
  };
  std::set<std::string> ids;
  for (const Cell& cell : picture.cells) {
    if (cell.id.empty() || cell.width <= 0 || cell.height <= 0) continue;
    if (!ids.insert(cell.id).second) return broken(" has two cells with the id ", cell.id);
  }
  std::set<std::string> moves;
  for (const NumberedGraph::Move& move : trial.graph.PlayerMoves(state)) moves.insert(move.name);
  for (const auto& [move, label] : picture.labels) {
    if (!moves.contains(move)) return broken(" has a label for the illegal move ", move);
  }
  for (const Aim& aim : picture.aims) {
    if (!moves.contains(aim.move)) return broken(" has an aim for the illegal move ", aim.move);
    if (!ids.contains(aim.from)) return broken(" has no cell with the id ", aim.from);
    if (!aim.to.empty() && !ids.contains(aim.to)) {
      return broken(" has no cell with the id ", aim.to);
    }
  }
  return {Finding::kHolds};
}

}  // namespace puzzled::internal
