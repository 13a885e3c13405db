#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <span>

#include "plugins/sokoban/level.h"

namespace puzzled::sokoban {

// The least sum of costs[box][goal] that gives each box a goal of its own, by the Hungarian method:
// one box after another is fitted in, along a shortest path of reassignments.
inline int CheapestAssignment(std::span<const int* const> costs) {
  constexpr int kNone = -1;
  constexpr int kFar = std::numeric_limits<int>::max();
  using ByGoal = std::array<int, kMaxBoxes>;
  const int count = static_cast<int>(costs.size());
  ByGoal owner;  // A box.
  ByGoal price;  // With these added, each box that has a goal has its cheapest.
  std::fill_n(owner.begin(), count, kNone);
  std::fill_n(price.begin(), count, 0);

  for (int box = 0; box < count; ++box) {
    ByGoal distance;
    ByGoal before;  // The goal whose owner would move to this one.
    ByGoal order;   // The goals whose distances are settled come first.
    for (int goal = 0; goal < count; ++goal) {
      distance[goal] = costs[box][goal] + price[goal];
      before[goal] = kNone;
      order[goal] = goal;
    }
    int settled = 0;
    for (;; ++settled) {
      int least = kFar;
      int nearest = settled;
      for (int place = settled; place < count; ++place) {
        const int key = 2 * distance[order[place]] + (owner[order[place]] == kNone ? 0 : 1);
        nearest = key < least ? place : nearest;
        least = std::min(key, least);
      }
      std::swap(order[settled], order[nearest]);
      const int goal = order[settled];
      if (owner[goal] == kNone) break;
      const int* const moved = costs[owner[goal]];
      const int offset = distance[goal] - moved[goal] - price[goal];
      for (int place = settled + 1; place < count; ++place) {
        const int other = order[place];
        const int through = offset + moved[other] + price[other];
        before[other] = through < distance[other] ? goal : before[other];
        distance[other] = std::min(through, distance[other]);
      }
    }
    int goal = order[settled];
    for (int place = 0; place < settled; ++place) {
      price[order[place]] += distance[goal] - distance[order[place]];
    }
    for (; before[goal] != kNone; goal = before[goal]) owner[goal] = owner[before[goal]];
    owner[goal] = box;
  }

  int sum = 0;
  for (int goal = 0; goal < count; ++goal) sum += costs[owner[goal]][goal];
  return sum;
}

}  // namespace puzzled::sokoban
