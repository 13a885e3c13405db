#include "puzzled/internal/waves/subgraph.h"

#include <utility>

namespace puzzled::internal {

Subgraph::Subgraph(ListArcs list_arcs, bool weighted, Budget& budget)
    : ArcTable(weighted, budget),
      list_arcs_(std::move(list_arcs)),
      budget_(budget),
      from_root_(budget) {
  from_root_.Offer(kRoot, {});
}

void Subgraph::Expand(StateId state) {
  if (!budget_.Expand()) return;
  listed_.clear();
  list_arcs_(state, listed_);
  if (!Add(state, listed_)) return;
  const Length here = FromRoot(state);
  for (const Arc arc : listed_) from_root_.Offer(arc.to, here + arc.length());
}

bool Subgraph::ExpandAll(size_t max_states) {
  while (const std::optional<StateId> state = Take()) {
    if (expanded().size() == max_states) return false;
    Expand(*state);
  }
  return !budget_.stopped();
}

void Subgraph::SearchBackwards(WaveOfIds& back) {
  if (!Reverse()) return;
  while (const std::optional<StateId> state = back.Take()) {
    const Length onwards = back.length(*state);
    ForEachArcInto(*state, [&](Arc arc) { back.Offer(arc.to, onwards + arc.length()); });
  }
}

}  // namespace puzzled::internal
