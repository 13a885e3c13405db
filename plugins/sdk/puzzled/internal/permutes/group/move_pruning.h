#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "puzzled/internal/permutes/group/move_system.h"

namespace puzzled::internal {

// An automaton that refuses a short sequence of moves if a shorter one, or an earlier one in move
// order, does the same (Taylor and Korf, 1993). The first shortest path has no such part.
class MovePruning {
 public:
  using Node = uint32_t;

  struct Branch {
    MoveIndex move;
    Node next;
  };

  explicit MovePruning(const MoveSystem& system);

  size_t size() const { return contexts_.size(); }
  MoveSystem::Context context(Node node) const { return contexts_[node]; }

  // Where it is before any move.
  Node start(MoveSystem::Context context) const { return starts_[context]; }

  // The moves that are worth trying, in order.
  std::span<const Branch> branches(Node node) const { return branches_[node]; }

 private:
  std::vector<Node> starts_;
  std::vector<MoveSystem::Context> contexts_;
  std::vector<std::vector<Branch>> branches_;
};

}  // namespace puzzled::internal
