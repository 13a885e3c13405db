#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "puzzled/internal/permutes/group/move_pruning.h"
#include "puzzled/internal/permutes/group/tree_node.h"
#include "puzzled/internal/permutes/patterns/ranking.h"
#include "puzzled/tables.h"

namespace puzzled::internal {

// The tree of moves from one state, for IDA*. Its bound is the greatest of those from some pattern
// databases and from the puzzle itself. Everything that it is given must outlive it.
struct PatternTree {
  using State = TreeNode;
  using Points = std::array<MoveTables::Point, kMaxPatterns>;

  class Walker {
   public:
    explicit Walker(const PatternTree& tree)
        : tree_(tree), at_({tree.first_labels, tree.first_points, tree.first_node, 0, 0}) {
      for (size_t i = 0; i < tree.tables.size(); ++i) at_.bound = std::max(at_.bound, Read(i, at_));
      at_.bound = std::max(at_.bound, OwnBound(at_));
    }

    TreeNode state() const { return {at_.move, at_.labels == tree_.goal}; }
    int bound() const { return at_.bound; }

    int Branch(int most, auto visit) {
      const Position before = at_;
      const std::vector<MoveSystem::Move>& moves =
          tree_.system.moves(tree_.pruning.context(before.node));
      int cut = kNothingCut;
      for (const MovePruning::Branch branch : tree_.pruning.branches(before.node)) {
        at_.bound = 0;
        for (size_t i = 0; i < tree_.tables.size() && at_.bound <= most; ++i) {
          at_.points[i] = tree_.rankings[i].tables().Move(before.points[i], branch.move);
          at_.bound = std::max(at_.bound, Read(i, at_));
        }
        if (at_.bound <= most) {
          at_.labels = Apply(before.labels, moves[branch.move].places);
          at_.bound = std::max(at_.bound, OwnBound(at_));
        }
        if (at_.bound > most) {
          cut = std::min(cut, at_.bound);
          continue;
        }
        at_.node = branch.next;
        at_.move = branch.move;
        if (!visit()) break;
      }
      at_ = before;
      return cut;
    }

   private:
    struct Position {
      Labels labels;
      Points points;
      MovePruning::Node node;
      MoveIndex move;
      int bound;
    };

    int Read(size_t pattern, const Position& position) const {
      return tree_.tables[pattern][tree_.rankings[pattern].tables().Rank(position.points[pattern])];
    }

    int OwnBound(const Position& position) const {
      return static_cast<int>(
          std::min<Steps>(tree_.rules.LowerBound(position.labels), kNothingCut));
    }

    const PatternTree& tree_;
    Position at_;
  };

  static TreeNode start() { return {}; }
  static bool IsGoal(TreeNode node) { return node.is_goal; }
  Walker WalkFrom(TreeNode /*start*/) const { return Walker(*this); }

  const LabelRules& rules;
  const MoveSystem& system;
  const MovePruning& pruning;
  std::span<const Ranking> rankings;
  std::span<const Table> tables;  // One for each ranking.
  const Labels& goal;
  const Labels& first_labels;
  Points first_points;
  MovePruning::Node first_node;
};

}  // namespace puzzled::internal
