#include "plugins/sokoban/region_counter.h"

#include <algorithm>
#include <numeric>

#include "absl/container/flat_hash_map.h"

namespace puzzled::sokoban {
namespace {

constexpr int kRing = 8;

// By the blocked squares round a spot: the free pairs that it is part of, less the free blocks.
constexpr std::array<int8_t, 1 << kRing> kPairsLessBlocks = [] {
  std::array<int8_t, 1 << kRing> table = {};
  for (unsigned blocked = 0; blocked < table.size(); ++blocked) {
    const unsigned twice_round = blocked | blocked << kRing;
    for (int side = 0; side < kRing; side += 2) {
      if ((twice_round >> side & 0b1) == 0) ++table[blocked];
      if ((twice_round >> side & 0b111) == 0) --table[blocked];
    }
  }
  return table;
}();

class DisjointSets {
 public:
  explicit DisjointSets(size_t size) : parents_(size) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  uint16_t Find(uint16_t member) {
    while (parents_[member] != member) {
      parents_[member] = parents_[parents_[member]];
      member = parents_[member];
    }
    return member;
  }

  // Returns whether they were apart.
  bool Join(uint16_t a, uint16_t b) {
    a = Find(a);
    b = Find(b);
    parents_[std::max(a, b)] = std::min(a, b);
    return a != b;
  }

 private:
  absl::InlinedVector<uint16_t, 128> parents_;
};

std::array<size_t, kRing> RingRound(size_t square, size_t width) {
  return {square - 1, square - width - 1, square - width, square - width + 1,
          square + 1, square + width + 1, square + width, square + width - 1};
}

}  // namespace

RegionCounter::RegionCounter(const Level& level) : surroundings_(level.spots()) {
  absl::flat_hash_map<size_t, Spot> spots;
  for (Spot spot = 1; spot < level.spots(); ++spot) spots[level.SquareOf(spot)] = spot;

  // Only the walls that touch the floor matter.
  absl::flat_hash_map<size_t, uint16_t> walls;
  for (Spot spot = 1; spot < level.spots(); ++spot) {
    for (const size_t square : RingRound(level.SquareOf(spot), level.width())) {
      if (!spots.contains(square)) walls.try_emplace(square, walls.size());
    }
  }
  DisjointSets joined(walls.size());
  for (const auto& [square, wall] : walls) {
    for (const size_t next : RingRound(square, level.width())) {
      if (const auto other = walls.find(next); other != walls.end()) {
        joined.Join(wall, other->second);
      }
    }
  }

  absl::flat_hash_map<uint16_t, uint16_t> islands;
  for (Spot spot = 1; spot < level.spots(); ++spot) {
    Surroundings& round = surroundings_[spot];
    const std::array<size_t, kRing> ring = RingRound(level.SquareOf(spot), level.width());
    for (int place = 0; place < kRing; ++place) {
      if (const auto next = spots.find(ring[place]); next != spots.end()) {
        if (place < kEarlier) round.earlier[place] = next->second;
        continue;
      }
      round.walls |= 1 << place;
      const uint16_t island =
          islands.try_emplace(joined.Find(walls[ring[place]]), islands.size()).first->second;
      if (std::ranges::count(round.islands, island) == 0) round.islands.push_back(island);
    }
  }
  islands_ = islands.size();
}

// Puts the boxes down one by one.
int RegionCounter::Count(std::span<const Spot> boxes) const {
  std::array<uint8_t, kMaxSpots + 1> numbers;  // Of the boxes so far, from 1.
  std::fill_n(numbers.begin(), surroundings_.size(), 0);
  DisjointSets joined(islands_ + boxes.size() + 1);
  int regions = 1;
  for (size_t number = 1; number <= boxes.size(); ++number) {
    const Surroundings& round = surroundings_[boxes[number - 1]];
    numbers[boxes[number - 1]] = number;
    unsigned blocked = round.walls;
    for (const uint16_t island : round.islands) {
      if (joined.Join(islands_ + number, island)) --regions;
    }
    for (int place = 0; place < kEarlier; ++place) {
      const uint8_t other = numbers[round.earlier[place]];
      if (other == 0) continue;
      blocked |= 1 << place;
      if (joined.Join(islands_ + number, islands_ + other)) --regions;
    }
    regions += kPairsLessBlocks[blocked];
  }
  return regions;
}

}  // namespace puzzled::sokoban
