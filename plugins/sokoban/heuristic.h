// What can be said of a position without a search: that it is lost, or how much is left to do.

#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <utility>
#include <vector>

#include "plugins/sokoban/assignment.h"
#include "plugins/sokoban/groups.h"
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
    is_live_.resize(spots_);
    is_goal_.resize(spots_);
    for (size_t goal = 0; goal < goals; ++goal) MeasurePushesTo(goal);
    groups_ = Groups(*level_, is_live_, walk_cost);
  }

  // No box can get from there to a goal.
  bool IsDeadSquare(Spot spot) const { return is_live_[spot] == 0; }

  // Whether the box can never move again, and it or one that holds it is not on a goal.
  bool IsFrozenOffGoal(const Position& position, Spot box) const {
    return IsFrozenOffGoal(SetOfBoxes(position), box);
  }

  // A bound on the cost that remains, or kDeadEnd.
  Steps LeastCost(const Position& position) const {
    const Spots boxes = SetOfBoxes(position);
    for (const Spot box : BoxesOf(position)) {
      if (IsDeadSquare(box) || (is_goal_[box] == 0 && IsFrozenOffGoal(boxes, box))) return kDeadEnd;
    }
    const Steps hardest_group = groups_.Hardest(position);
    if (hardest_group == Groups::kLost) return kDeadEnd;
    const Steps pushes = LeastPushes(position);
    if (pushes >= kNever) return kDeadEnd;
    return pushes == 0 ? 0 : std::max(hardest_group, pushes + walk_cost_ * LeastWalk(position));
  }

 private:
  using Spots = std::bitset<kMaxSpots + 1>;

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
    is_goal_[home] = 1;
    std::vector<size_t> queue;
    const auto reach = [&](size_t node, int pushes) {
      if (pushes_[node * goals + goal] != kNever) return;
      pushes_[node * goals + goal] = pushes;
      is_live_[node / kSides] = 1;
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

  static Spots SetOfBoxes(const Position& position) {
    Spots boxes;
    for (const Spot box : BoxesOf(position)) boxes[box] = true;
    return boxes;
  }

  // A box is frozen if it is held both across and along, by walls, dead squares or frozen boxes. So
  // this starts with all the boxes that touch `box`, and sets free one after another.
  bool IsFrozenOffGoal(const Spots& boxes, Spot box) const {
    if (CanMove(boxes, box)) return false;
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
    for (bool any_freed = true; std::exchange(any_freed, false) && held[box];) {
      for (const Spot spot : cluster) {
        if (!held[spot] || !CanMove(held, spot)) continue;
        held[spot] = false;
        any_freed = true;
      }
    }
    return held[box] && std::ranges::any_of(
                            cluster, [&](Spot spot) { return held[spot] && is_goal_[spot] == 0; });
  }

  bool CanMove(const Spots& obstacles, Spot box) const {
    const auto is_open = [&](Spot a, Spot b) {
      return a != kWall && b != kWall && !obstacles[a] && !obstacles[b] &&
             !(IsDeadSquare(a) && IsDeadSquare(b));
    };
    return is_open(level_->Next(box, 0), level_->Next(box, 2)) ||
           is_open(level_->Next(box, 1), level_->Next(box, 3));
  }

  Shared<Level> level_;
  size_t spots_ = 0;
  int walk_cost_ = 0;
  std::vector<uint16_t> walks_;  // By two spots, with no box in the way.
  std::vector<uint8_t>
      sides_;  // By a box and the player: the first way from the box that he can reach.
  std::vector<int> pushes_;  // By node and goal.
  std::vector<uint8_t> is_live_;
  std::vector<uint8_t> is_goal_;
  Groups groups_;
};

}  // namespace puzzled::sokoban
