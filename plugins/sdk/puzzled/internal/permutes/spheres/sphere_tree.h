#pragma once

#include <span>
#include <utility>
#include <vector>

#include "puzzled/internal/permutes/group/tree_node.h"
#include "puzzled/internal/permutes/spheres/sphere_tables.h"

namespace puzzled::internal {

// The tree of moves from one state, for a round of IDA* when no shorter solution exists. A state on
// a solution is then exactly as far from the goal as there are moves left. So one that is not in
// the sphere of that radius is cut, and so is one that the puzzle's own bound rules out. Everything
// that it is given must outlive it.
struct SphereTree {
  using State = TreeNode;
  using Branches = std::span<const MovePruning::Branch>;

  class Walker {
   public:
    explicit Walker(const SphereTree& tree)
        : tree_(tree),
          has_bound_(tree.rules.has_bound()),
          spheres_(tree.spheres),
          at_({tree.first_colours, has_bound_ ? tree.first_labels : Labels(),
               tree.spheres.pruning().start(0), 0}),
          hashes_((tree.filters.size() + 2) * tree.spheres.moves().size()) {}

    TreeNode state() const { return {at_.move, at_.colours == spheres_.goal()}; }

    // It cannot tell by how much a cut was over, so the next round is one move longer.
    int Branch(int most, auto visit) {
      if (most < 0) return 0;
      const Position from = at_;
      const auto enter = [&](MovePruning::Branch branch) {
        const Permutation& move = spheres_.moves()[branch.move];
        at_ = {Apply(from.colours, move), has_bound_ ? Apply(from.labels, move) : Labels(),
               branch.next, branch.move};
        return visit();
      };
      Branches branches = spheres_.pruning().branches(from.node);
      absl::InlinedVector<MovePruning::Branch, 8> within_bound;
      if (has_bound_) {
        for (const MovePruning::Branch branch : branches) {
          const Labels next = Apply(from.labels, spheres_.moves()[branch.move]);
          if (tree_.rules.LowerBound(next) <= most) within_bound.push_back(branch);
        }
        branches = within_bound;
      }
      const auto radius = static_cast<size_t>(most);
      if (radius < tree_.filters.size()) {
        EnterThoseInSphere(from, branches, radius, enter);
      } else if (radius == tree_.filters.size()) {
        EnterThoseBesideSphere(from, branches, enter);
      } else {
        for (const MovePruning::Branch branch : branches) {
          if (!enter(branch)) break;
        }
      }
      at_ = from;
      return most + 1;
    }

    // The states that it has expanded by itself since the last call.
    uint64_t TakePrunedCount() { return std::exchange(pruned_, 0); }

   private:
    struct Position {
      Labels colours;
      Labels labels;  // Only for the bound.
      MovePruning::Node node;
      MoveIndex move;
    };

    // Hashes the states after some moves, into a row of their own, and starts to fetch their words.
    std::span<const uint64_t> HashAndPrefetch(LabelSpan colours, Branches branches,
                                              SphereFilter filter, size_t row) {
      uint64_t* const hashes = hashes_.data() + row * spheres_.moves().size();
      spheres_.hash().HashAfter(colours, branches, hashes);
      for (size_t index = 0; index < branches.size(); ++index) filter.Prefetch(hashes[index]);
      return {hashes, branches.size()};
    }

    void EnterThoseInSphere(const Position& from, Branches branches, size_t radius, auto enter) {
      const SphereFilter filter = tree_.filters[radius];
      const std::span<const uint64_t> hashes =
          HashAndPrefetch(from.colours, branches, filter, radius);
      for (size_t index = 0; index < branches.size(); ++index) {
        if (filter.MayHold(hashes[index]) && !enter(branches[index])) return;
      }
    }

    // Nearly all the time goes here, one move outside the largest sphere. The successors of one
    // state are hashed while the words for the state before are on their way from memory.
    void EnterThoseBesideSphere(const Position& from, Branches branches, auto enter) {
      const SphereFilter filter = tree_.filters.back();
      std::span<const uint64_t> waiting;
      for (size_t index = 0; index <= branches.size(); ++index) {
        std::span<const uint64_t> fresh;
        if (index < branches.size()) {
          fresh = HashAndPrefetch(Apply(from.colours, spheres_.moves()[branches[index].move]),
                                  spheres_.pruning().branches(branches[index].next), filter,
                                  tree_.filters.size() + index % 2);
        }
        bool may_touch = false;
        for (const uint64_t hash : waiting) may_touch |= filter.MayHold(hash);
        if (may_touch && !enter(branches[index - 1])) return;
        if (!may_touch && index > 0) ++pruned_;
        waiting = fresh;
      }
    }

    const SphereTree& tree_;
    const bool has_bound_;
    const Spheres& spheres_;
    Position at_;
    std::vector<uint64_t> hashes_;
    uint64_t pruned_ = 0;
  };

  static TreeNode start() { return {}; }
  static bool IsGoal(TreeNode node) { return node.is_goal; }
  Walker WalkFrom(TreeNode /*start*/) const { return Walker(*this); }

  const Spheres& spheres;
  std::span<const SphereFilter> filters;  // At least one.
  const Labels& first_colours;
  const LabelRules& rules;
  const Labels& first_labels;
};

}  // namespace puzzled::internal
