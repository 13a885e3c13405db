#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "puzzled/internal/permutes/group/move_system.h"
#include "puzzled/internal/permutes/phases/phase.h"

namespace puzzled::internal {

// Solves a puzzle in phases, which proves nothing. Thread-safe.
class Phases {
 public:
  struct Outcome {
    bool has_tables = false;
    std::optional<Path> path = std::nullopt;
  };

  // The system has one context, and its moves can be undone. `name` is that of its tables. It means
  // nothing if the budget stops.
  Phases(const MoveSystem& system, std::string name, Budget& budget);

  // Whether they lead all the way to the goal.
  bool is_complete() const { return is_complete_; }

  // Looks for fewer than `ceiling` moves that have the effect of `member`, a member of the system's
  // group. It carries the shortest ways through each phase on into the next, and with more `effort`
  // more of them.
  Outcome Solve(LabelSpan member, size_t effort, Steps ceiling, Budget& budget) const;

 private:
  std::string name_;
  std::vector<std::shared_ptr<const Phase>> phases_;
  std::vector<MoveIndex> undoing_;  // For each move, its inverse.
  bool is_complete_ = false;
};

}  // namespace puzzled::internal
