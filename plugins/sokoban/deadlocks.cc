#include "plugins/sokoban/deadlocks.h"

#include <algorithm>
#include <utility>

#include "plugins/sokoban/routes.h"

namespace puzzled::sokoban {

Deadlocks::Deadlocks(Shared<Level> level)
    : level_(std::move(level)), is_live_(level_->spots()), is_goal_(level_->spots()) {
  Routes routes(*level_);
  for (const Spot& goal : level_->goals()) {
    is_goal_[goal] = 1;
    is_live_[goal] = 1;
    const Floor floor(*level_, {&goal, 1});
    for (const Routes::Stop& stop : routes.Find(floor, goal, Routes::kAnyRegion, Routes::kPull)) {
      is_live_[stop.box] = 1;
    }
  }
}

bool Deadlocks::IsLost(const Position& position) const {
  const Spots boxes = SetOfBoxes(position);
  return std::ranges::any_of(BoxesOf(position), [&](Spot box) {
    return IsDeadSquare(box) || (!is_goal(box) && IsFrozenOffGoal(boxes, box));
  });
}

// A box is frozen if it is held both across and along, by walls, dead squares or frozen boxes. So
// this starts with all the boxes that touch `box`, and sets free one after another.
bool Deadlocks::IsHeldOffGoal(const Spots& boxes, Spot box) const {
  absl::InlinedVector<Spot, 16> cluster = {box};
  Spots held;
  held[box] = true;
  for (size_t head = 0; head < cluster.size(); ++head) {
    for (int way = 0; way < kWays; ++way) {
      const Spot next = level_->Next(cluster[head], way);
      if (!boxes[next] || held[next]) continue;
      held[next] = true;
      cluster.push_back(next);
    }
  }
  bool any_freed = true;
  while (any_freed && held[box]) {
    any_freed = false;
    for (const Spot spot : cluster) {
      if (!held[spot] || !CanMove(held, spot)) continue;
      held[spot] = false;
      any_freed = true;
    }
  }
  return held[box] &&
         std::ranges::any_of(cluster, [&](Spot spot) { return held[spot] && !is_goal(spot); });
}

}  // namespace puzzled::sokoban
