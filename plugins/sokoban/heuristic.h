// How much is left to do, at the least, if each box were alone on the board.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "plugins/sokoban/assignment.h"
#include "plugins/sokoban/level.h"
#include "plugins/sokoban/walks.h"
#include "puzzled/checkpoint.h"
#include "puzzled/rules.h"

namespace puzzled::sokoban {

class Heuristic {
 public:
  Heuristic() = default;

  // A step without a push costs `walk_cost`, which is 0 or 1.
  Heuristic(Shared<Level> level, int walk_cost)
      : level_(std::move(level)), spots_(level_->spots()), walk_cost_(walk_cost) {
    const size_t goals = level_->goals().size();
    Checkpoint(spots_ * spots_ * (sizeof(uint16_t) + sizeof(uint8_t)) +
               spots_ * kSides * goals * sizeof(int));
    MeasureWalks();
    pushes_.assign(spots_ * kSides * goals, kNever);
    for (size_t goal = 0; goal < goals; ++goal) MeasurePushesTo(goal);
  }

  // A bound on the cost that remains, or kDeadEnd.
  Steps LeastCost(const Position& position) const {
    const Steps pushes = LeastPushes(position);
    if (pushes >= kNever) return kDeadEnd;
    return pushes == 0 ? 0 : pushes + walk_cost_ * LeastWalk(position);
  }

 private:
  // A box may part the floor, so that the player is on one side of it, or on none.
  static constexpr size_t kSides = kWays + 1;

  // More pushes than all the boxes could need together, if each went through every node.
  static constexpr int kNever = kMaxBoxes * kMaxSpots * kSides;
  static constexpr uint16_t kNoWalk = kMaxSpots;

  size_t Node(Spot box, Spot player) const { return box * kSides + sides_[box * spots_ + player]; }

  void MeasureWalks() {
    walks_.assign(spots_ * spots_, kNoWalk);
    sides_.assign(spots_ * spots_, kWays);
    for (Spot spot = 1; spot < level_->spots(); ++spot) {
      Checkpoint();
      const Position alone = {spot};
      const Walks free(*level_, alone);
      for (Spot other = 1; other < level_->spots(); ++other) {
        if (free.Reaches(other)) walks_[spot * spots_ + other] = free.steps(other);
      }
      for (int way = 0; way < kWays; ++way) FindSide(spot, way);
    }
  }

  void FindSide(Spot box, int way) {
    uint8_t* const sides = &sides_[box * spots_];
    const Position beside = {level_->Next(box, way), box};
    if (beside[0] == kWall || sides[beside[0]] != kWays) return;
    const Walks round(*level_, beside);
    for (Spot spot = 1; spot < level_->spots(); ++spot) {
      if (round.Reaches(spot)) sides[spot] = way;
    }
  }

  // Pulls a lone box away from the goal, breadth first.
  void MeasurePushesTo(size_t goal) {
    const size_t goals = level_->goals().size();
    const Spot home = level_->goals()[goal];
    Checkpoint();
    std::vector<size_t> queue;
    const auto reach = [&](size_t node, int pushes) {
      if (pushes_[node * goals + goal] != kNever) return;
      pushes_[node * goals + goal] = pushes;
      queue.push_back(node);
    };
    for (size_t side = 0; side < kSides; ++side) reach(home * kSides + side, 0);
    // NOLINTNEXTLINE(modernize-loop-convert): the queue grows meanwhile.
    for (size_t head = 0; head < queue.size(); ++head) {
      const size_t node = queue[head];
      const auto box = static_cast<Spot>(node / kSides);
      for (int way = 0; way < kWays; ++way) {
        const Spot before = level_->Next(box, way);
        const Spot behind = level_->Next(before, way);
        if (behind == kWall || Node(box, before) != node) continue;
        reach(Node(before, behind), pushes_[node * goals + goal] + 1);
      }
    }
  }

  // Each box goes to a goal of its own, as if it were alone on the board.
  Steps LeastPushes(const Position& position) const {
    std::array<const int*, kMaxBoxes> costs;
    const size_t count = position.size() - 1;
    for (size_t i = 0; i < count; ++i) {
      costs[i] = &pushes_[Node(position[i + 1], position[0]) * count];
    }
    return CheapestAssignment(std::span(costs).first(count));
  }

  // The steps that the player must take before any push.
  Steps LeastWalk(const Position& position) const {
    uint16_t nearest = kNoWalk;
    for (const Spot box : BoxesOf(position)) {
      nearest = std::min(nearest, walks_[position[0] * spots_ + box]);
    }
    return nearest - 1;
  }

  Shared<Level> level_;
  size_t spots_ = 0;
  int walk_cost_ = 0;
  std::vector<uint16_t> walks_;  // By two spots, with no box in the way.
  // By a box and the player: the first way from the box that he can reach.
  std::vector<uint8_t> sides_;
  std::vector<int> pushes_;  // By node and goal.
};

}  // namespace puzzled::sokoban
