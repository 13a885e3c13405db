// Exact answers for a few boxes at a time. Taking the other boxes away only makes a level easier,
// so each is a bound, and a group that cannot reach the goals is a deadlock.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <limits>
#include <span>
#include <vector>

#include "plugins/sokoban/level.h"
#include "puzzled/checkpoint.h"

namespace puzzled::sokoban {

class Groups {
 public:
  static constexpr uint16_t kLost = std::numeric_limits<uint16_t>::max();

  Groups() = default;

  // It only chooses the size of a group, and has no costs yet.
  Groups(const Level& level, const std::vector<uint8_t>& is_live) : spots_(level.spots()) {
    constexpr size_t kMaxLookUps = 130;
    Choices among_live = {1};
    for (size_t spot = 0; spot < spots_; ++spot) {
      rank_terms_.push_back(among_live);
      if (is_live[spot] != 0) AddOne(among_live);
    }
    const double max_entries = MaxEntries(among_live[1], level.goals().size());
    Choices among_boxes = {1};
    for (size_t box = 0; box < level.goals().size(); ++box) AddOne(among_boxes);
    for (size_t size = 2; size <= kMaxSize && size < level.goals().size(); ++size) {
      if (static_cast<double>(among_live[size] * spots_) <= max_entries &&
          among_boxes[size] <= kMaxLookUps) {
        size_ = size;
      }
    }
    if (size_ > 0) count_ = among_live[size_];
  }

  size_t entries() const { return count_ * spots_; }

  // A step without a push costs `walk_cost`, which is 0 or 1.
  Groups Measured(const Level& level, int walk_cost) const {
    Checkpoint(entries() * sizeof(uint16_t));
    Groups groups = *this;
    groups.costs_.assign(entries(), kLost);
    if (size_ > 0) groups.Measure(level, walk_cost);
    return groups;
  }

  // The cost of the position's hardest group, or kLost. No box is on a dead square.
  uint16_t Hardest(const Position& position) const {
    return size_ == 0 ? 0 : HardestAmong(BoxesOf(position), 1, &costs_[position[0] * count_]);
  }

 private:
  static constexpr size_t kMaxSize = 5;
  static constexpr uint64_t kGroupsBetweenCheckpoints = 4096;

  using Choices = std::array<size_t, kMaxSize + 1>;  // The ways to choose k of some things.

  // The player, and then the boxes in rising order.
  using Group = std::array<Spot, kMaxSize + 1>;

  static void AddOne(Choices& choices) {
    for (size_t k = kMaxSize; k > 0; --k) choices[k] += choices[k - 1];
  }

  // The table may grow with the number of ways to place all the boxes, as the search does.
  static double MaxEntries(size_t live_spots, size_t boxes) {
    double placings = 1;
    for (size_t box = 0; box < boxes && box < live_spots; ++box) {
      placings = placings * static_cast<double>(live_spots - box) / static_cast<double>(box + 1);
    }
    return std::min(24 * placings, double{1 << 25});
  }

  // Tries each of `boxes` as the k-th of a group.
  uint16_t HardestAmong(std::span<const Spot> boxes, size_t k, const uint16_t* costs) const {
    uint16_t hardest = 0;
    for (size_t at = 0; at + size_ - k < boxes.size(); ++at) {
      const uint16_t* const chosen = costs + rank_terms_[boxes[at]][k];
      hardest = std::max(hardest,
                         k == size_ ? *chosen : HardestAmong(boxes.subspan(at + 1), k + 1, chosen));
    }
    return hardest;
  }

  uint16_t& CostOf(const Group& group) {
    size_t entry = group[0] * count_;
    for (size_t k = 1; k <= size_; ++k) entry += rank_terms_[group[k]][k];
    return costs_[entry];
  }

  bool IsFree(const Group& group, Spot spot) const {
    return spot != kWall && std::count(group.begin() + 1, group.end(), spot) == 0;
  }

  // Puts the k-th box and those after it on `goals`, and the player anywhere.
  void AddSolved(std::span<const Spot> goals, size_t k, Group group, std::deque<Group>& queue) {
    if (k <= size_) {
      for (size_t at = 0; at < goals.size(); ++at) {
        group[k] = goals[at];
        AddSolved(goals.subspan(at + 1), k + 1, group, queue);
      }
      return;
    }
    for (group[0] = 1; group[0] < spots_; ++group[0]) {
      if (!IsFree(group, group[0])) continue;
      CostOf(group) = 0;
      queue.push_back(group);
    }
  }

  // Walks and pulls backwards from the goals, cheapest first.
  void Measure(const Level& level, int walk_cost) {
    std::deque<Group> queue;
    AddSolved(level.goals(), 1, {}, queue);
    for (uint64_t taken = 0; !queue.empty(); ++taken) {
      if (taken % kGroupsBetweenCheckpoints == 0) Checkpoint();
      const Group group = queue.front();
      queue.pop_front();
      const int cost = CostOf(group);
      const auto reach = [&](const Group& before, int step) {
        const auto sum = static_cast<uint16_t>(std::min(cost + step, kLost - 1));
        if (sum >= CostOf(before)) return;
        CostOf(before) = sum;
        queue.insert(step == 0 ? queue.begin() : queue.end(), before);
      };
      for (int way = 0; way < kWays; ++way) {
        Group before = group;
        before[0] = level.Next(group[0], way);
        if (!IsFree(group, before[0])) continue;
        reach(before, walk_cost);
        const Spot ahead = level.Next(group[0], Opposite(way));
        if (ahead == kWall || IsFree(group, ahead)) continue;
        const std::span<Spot> boxes = std::span(before).subspan(1, size_);
        MoveBox(boxes, ahead, group[0]);
        reach(before, 1);
      }
    }
  }

  size_t spots_ = 0;
  size_t size_ = 0;                  // Of a group, or 0 if there are none.
  size_t count_ = 0;                 // Of the groups.
  std::vector<Choices> rank_terms_;  // What a spot adds to the rank of a group, as its k-th box.
  std::vector<uint16_t> costs_;      // By the player's spot and the group's rank.
};

}  // namespace puzzled::sokoban
