#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "puzzled/internal/permutes/group/tree_node.h"
#include "puzzled/internal/permutes/slides/slide_groups.h"
#include "puzzled/tables.h"

namespace puzzled::internal {

// The tree of slides from one state, for IDA*. Its walker changes a board in place, under a bound
// that a slide updates with one look-up for each view.
class SlideTree {
 public:
  using State = TreeNode;

  class Walker {
   public:
    TreeNode state() const { return {last_.move, sums_[0].total == 0}; }
    int bound() const { return std::max(sums_[0].total, sums_[1].total); }

    int Branch(int most, auto visit) {
      const SlideBoard::Slide before = last_;
      const SlideBoard::Slide* const slides = slides_ + before.next_first;
      // All the look-ups first, so that they wait for memory together.
      std::array<Change, SlideBoard::kMaxSlides> changes;
      for (int i = 0; i < before.next_count; ++i) {
        changes[i] = sums_[0].Try(tiles_[slides[i].from], slides[i]);
      }
      int cut = kNothingCut;
      for (int i = 0; i < before.next_count; ++i) {
        const SlideBoard::Slide slide = slides[i];
        const uint8_t tile = tiles_[slide.from];
        Change mirrored = {};
        if (changes[i].total <= most && mirrors_) mirrored = sums_[1].Try(tile, slide);
        if (const int after = std::max(changes[i].total, mirrored.total); after > most) {
          cut = std::min(cut, after);
          continue;
        }
        // What a gap's place holds is never read.
        tiles_[slide.to] = tile;
        last_ = slide;
        Swap(changes[i], mirrored);
        const bool go_on = visit();
        Swap(changes[i], mirrored);
        tiles_[slide.from] = tile;
        if (!go_on) break;
      }
      last_ = before;
      return cut;
    }

   private:
    friend class SlideTree;

    // One group after a slide.
    struct Change {
      uint32_t group;
      uint32_t index;
      int value;
      int total;
    };

    // The groups' distances in one view.
    struct Sum {
      struct Membership {
        uint8_t group = 0;
        uint8_t shift = 0;
      };
      struct Group {
        const uint8_t* table = nullptr;
        uint32_t index = 0;
        int value = 0;
      };

      Change Try(uint8_t tile, SlideBoard::Slide slide) const {
        const Membership member = members[tile];
        const Group& group = groups[member.group];
        const uint32_t index = group.index ^ (view[slide.from] ^ view[slide.to]) << member.shift;
        const int value = group.table[index];
        return {member.group, index, value, total - group.value + value};
      }

      // Makes the change, and turns it into the one that undoes it.
      void Swap(Change& change) {
        std::swap(groups[change.group].index, change.index);
        std::swap(groups[change.group].value, change.value);
        std::swap(total, change.total);
      }

      SlideBoard::PlaceMap view = {};
      std::array<Membership, SlideBoard::kMaxBoardPlaces> members = {};
      std::array<Group, SlideBoard::kMaxBoardPlaces> groups = {};
      int total = 0;
    };

    void Swap(Change& straight, Change& mirrored) {
      sums_[0].Swap(straight);
      sums_[1].Swap(mirrored);
    }

    const SlideBoard::Slide* slides_ = nullptr;
    SlideBoard::Slide last_ = {};
    SlideBoard::PlaceMap tiles_ = {};
    bool mirrors_ = false;
    std::array<Sum, 2> sums_;
  };

  // With no groups, each tile is measured alone. `tables` has one for each group. All of these must
  // outlive the tree.
  SlideTree(const SlideBoard& board, const SlideGroups* groups, std::span<const Table> tables,
            MoveSystem::Context context, LabelSpan colours);

  static TreeNode start() { return {}; }
  static bool IsGoal(TreeNode node) { return node.is_goal; }
  Walker WalkFrom(TreeNode /*start*/) const { return root_; }

  // The bound for any state of the same board, given the tile in each place.
  int BoundAt(const SlideBoard::PlaceMap& tiles) const;

 private:
  const SlideBoard& board_;
  const size_t groups_;  // Those of a sum that may be in use.
  Walker root_;
};

}  // namespace puzzled::internal
