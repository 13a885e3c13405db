#include "puzzled/internal/waves/arc_table.h"

#include <algorithm>
#include <numeric>

namespace puzzled::internal {

bool ArcTable::Add(StateId from, std::span<const Arc> arcs) {
  const size_t end = forwards_.states.size() + arcs.size();
  const bool fits = memory_.Reserve(forwards_.states, end) &&
                    memory_.Reserve(forwards_.costs, weighted_ ? end : 0) &&
                    memory_.Reserve(expanded_, expanded_.size() + 1);
  if (!fits || budget_.stopped() || !memory_.Push(forwards_.ends, end)) return false;
  expanded_.push_back(from);
  end_of_ids_ = std::max(end_of_ids_, size_t{from} + 1);
  for (const Arc arc : arcs) {
    forwards_.states.push_back(arc.to);
    if (weighted_) forwards_.costs.push_back(arc.cost);
    end_of_ids_ = std::max(end_of_ids_, size_t{arc.to} + 1);
  }
  return true;
}

// A counting sort.
bool ArcTable::Reverse() {
  const size_t arcs = forwards_.states.size();
  std::vector<size_t>& ends = backwards_.ends;
  if (ends.size() == end_of_ids_ && backwards_.states.size() == arcs) return true;
  const bool fits = memory_.Reserve(ends, end_of_ids_) &&
                    memory_.Reserve(backwards_.states, arcs) &&
                    memory_.Reserve(backwards_.costs, forwards_.costs.size());
  if (!fits) return false;
  ends.assign(end_of_ids_, 0);
  for (size_t arc = 0; arc < arcs && budget_.Tick(); ++arc) ++ends[forwards_.states[arc]];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), size_t{0});
  backwards_.states.resize(arcs);
  backwards_.costs.resize(forwards_.costs.size());
  for (size_t index = 0; index < expanded_.size() && budget_.Tick(); ++index) {
    ForEachArc(index, [&](Arc arc) {
      size_t& end = ends[arc.to];
      backwards_.states[end] = expanded_[index];
      if (weighted_) backwards_.costs[end] = arc.cost;
      ++end;
    });
  }
  return !budget_.stopped();
}

}  // namespace puzzled::internal
