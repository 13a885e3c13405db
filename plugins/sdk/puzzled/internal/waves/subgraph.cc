#include "puzzled/internal/waves/subgraph.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace puzzled::internal {

Subgraph::Subgraph(ListArcs list_arcs, bool weighted, Budget& budget)
    : list_arcs_(std::move(list_arcs)),
      weighted_(weighted),
      budget_(budget),
      memory_(budget),
      from_root_(budget) {
  from_root_.Offer(kRoot, {});
}

void Subgraph::Expand(StateId state) {
  if (!budget_.Expand()) return;
  listed_.clear();
  list_arcs_(state, listed_);
  const size_t end = targets_.size() + listed_.size();
  const bool fits = memory_.Reserve(targets_, end) &&
                    memory_.Reserve(costs_, weighted_ ? end : 0) &&
                    memory_.Reserve(expanded_, expanded_.size() + 1);
  if (!fits || budget_.stopped() || !memory_.Push(arc_ends_, end)) return;
  expanded_.push_back(state);
  const Length here = FromRoot(state);
  for (const Arc arc : listed_) {
    targets_.push_back(arc.to);
    if (weighted_) costs_.push_back(arc.cost);
    end_of_ids_ = std::max(end_of_ids_, size_t{arc.to} + 1);
    from_root_.Offer(arc.to, here + arc.length());
  }
}

bool Subgraph::ExpandAll(size_t most_states) {
  while (const std::optional<StateId> state = Take()) {
    if (expanded_.size() == most_states) return false;
    Expand(*state);
  }
  return !budget_.stopped();
}

// A counting sort.
bool Subgraph::Reverse() {
  auto& [ends, sources, costs] = reversed_;
  if (ends.size() == end_of_ids_ && sources.size() == targets_.size()) return true;
  const bool fits = memory_.Reserve(ends, end_of_ids_) &&
                    memory_.Reserve(sources, targets_.size()) &&
                    memory_.Reserve(costs, costs_.size());
  if (!fits) return false;
  ends.assign(end_of_ids_, 0);
  for (size_t arc = 0; arc < targets_.size() && budget_.Tick(); ++arc) ++ends[targets_[arc]];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), size_t{0});
  sources.resize(targets_.size());
  costs.resize(costs_.size());
  for (size_t index = 0; index < expanded_.size() && budget_.Tick(); ++index) {
    ForEachArc(index, [&](Arc arc) {
      size_t& end = reversed_.ends[arc.to];
      reversed_.sources[end] = expanded_[index];
      if (weighted_) reversed_.costs[end] = arc.cost;
      ++end;
    });
  }
  return !budget_.stopped();
}

void Subgraph::SearchBackwards(NearestFirst& back) {
  if (!Reverse()) return;
  while (const std::optional<StateId> state = back.Take()) {
    const Length onwards = back.length(*state);
    ForEachArcInto(*state, [&](Arc arc) { back.Offer(arc.to, onwards + arc.length()); });
  }
}

}  // namespace puzzled::internal
