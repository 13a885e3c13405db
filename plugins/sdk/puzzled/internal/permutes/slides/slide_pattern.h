// A simpler puzzle, whose distances bound those on a SlideBoard: only a few tiles are told apart,
// and only their moves count. So the distances of groups that share no tile can be added (Korf and
// Felner, 2002). A single gap moves freely among the other tiles, so all that matters is which
// region of free places it is in. Several gaps are taken to be everywhere.

#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "puzzled/internal/permutes/slides/slide_board.h"

namespace puzzled::internal {

// What can move, for each way to put so many tiles on the board and each region.
class SlideMoves {
 public:
  using Places = SlideBoard::Places;

  struct Move {
    uint8_t from;
    uint8_t to;
    uint8_t region;  // The gap's, afterwards.
  };

  SlideMoves(const SlideBoard& board, int tiles);

  int max_regions() const { return max_regions_; }

  // Regions are numbered in the order of their first places.
  int RegionOf(Places taken, int place) const;

  std::span<const Move> From(Places taken, uint64_t region) const {
    const uint32_t list = first_list_.find(taken)->second + region;
    return {moves_.data() + first_move_[list], moves_.data() + first_move_[list + 1]};
  }

 private:
  std::vector<Places> RegionsOf(Places taken) const;

  const std::vector<Places> neighbours_;
  const bool one_gap_;
  int max_regions_ = 1;
  absl::flat_hash_map<Places, uint32_t> first_list_;
  std::vector<uint32_t> first_move_ = {0};
  std::vector<Move> moves_;
};

// One group of tiles, as rules. Copies share their moves.
class SlidePattern {
 public:
  static constexpr bool kReversible = true;
  static constexpr bool kUnusedRanks = true;  // Most put two tiles in one place.

  // Each tile's place, the first tile lowest; above them, the gap's region.
  using State = uint64_t;

  // `tiles` are known by their homes in the board's frame. `moves` is for that many.
  SlidePattern(const SlideBoard& board, const std::vector<int>& tiles,
               std::shared_ptr<const SlideMoves> moves);

  // The number of ways to write the tiles' places.
  uint64_t placements() const { return uint64_t{1} << bits_ * homes_.size(); }

  // The same for the same distances.
  const std::string& key() const { return key_; }

  static State Start() { return 0; }
  static bool IsGoal(State /*state*/) { return false; }
  void Goals(auto goal) const { AddGoals(0, 0, 0, goal); }

  uint64_t StateCount() const { return placements() * moves_->max_regions(); }
  static uint64_t Rank(State state) { return state; }
  static State Unrank(uint64_t rank) { return rank; }

  auto RankMoves() const {
    const int bits = bits_;
    const int region_shift = bits * static_cast<int>(homes_.size());
    return [&moves = *moves_, bits, region_shift](State state, auto visit) {
      SlideBoard::PlaceMap shift_at;  // Of the tile in a place, within the state.
      SlideBoard::Places taken = 0;
      for (int shift = 0; shift < region_shift; shift += bits) {
        const uint64_t place = state >> shift & ((1 << bits) - 1);
        shift_at[place] = shift;
        taken |= 1U << place;
      }
      const uint64_t region = state >> region_shift;
      const State placement = state ^ region << region_shift;
      for (const SlideMoves::Move move : moves.From(taken, region)) {
        const State moved = placement ^ static_cast<State>(move.from ^ move.to)
                                            << shift_at[move.from];
        visit(moved | State{move.region} << region_shift);
      }
    };
  }

 private:
  void AddGoals(size_t tile, State state, SlideBoard::Places taken, auto& goal) const {
    if (tile == homes_.size()) {
      goal(state + moves_->RegionOf(taken, gap_) * placements());
      return;
    }
    for (SlideBoard::Places homes = homes_[tile] & ~taken; homes != 0; homes &= homes - 1) {
      const int home = std::countr_zero(homes);
      AddGoals(tile + 1, state | static_cast<State>(home) << bits_ * tile, taken | 1U << home,
               goal);
    }
  }

  int bits_;
  int gap_;
  std::vector<SlideBoard::Places> homes_;
  std::shared_ptr<const SlideMoves> moves_;
  std::string key_;
};

}  // namespace puzzled::internal
