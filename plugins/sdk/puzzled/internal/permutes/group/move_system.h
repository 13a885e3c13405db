#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzled/internal/permutes/group/label_rules.h"
#include "puzzled/internal/permutes/group/label_set.h"

namespace puzzled::internal {

// A puzzle's moves as permutations. They are learnt by showing the rules a state whose labels all
// differ, once for each context: that is, for each way in which the watched labels can lie.
class MoveSystem {
 public:
  // Contexts are numbered from 0, which is that of the state that they were learnt from.
  using Context = uint32_t;

  struct Move {
    Permutation places;
    Context next;
  };

  // Nullopt if there are too many contexts, or if some have no way back to the first. Throws a
  // Contradiction if a move is no permutation.
  static std::optional<MoveSystem> Learn(const LabelRules& rules, LabelSpan base);

  // How the rules break the tag's law at one state, or an empty string.
  static std::string FindFault(const LabelRules& rules, LabelSpan state);

  // Whether Learn would give this again.
  bool Matches(const LabelRules& rules, LabelSpan base) const;

  // Plays a path through the rules and through the permutations together. Throws a Contradiction
  // unless they have the same moves at every state on it.
  void CheckPath(const LabelRules& rules, LabelSpan start, const Path& path) const;

  size_t places() const { return transports_[0].size(); }
  size_t contexts() const { return moves_.size(); }
  const std::vector<Move>& moves(Context context) const { return moves_[context]; }
  std::vector<Permutation> Permutations(Context context) const;
  bool reversible() const { return reversible_; }
  bool IsWatched(Context context, size_t place) const { return watches_[probes_[context][place]]; }

  // Nullopt if no moves lead to the state's context.
  std::optional<Context> ContextOf(LabelSpan state) const;

  // What some moves from the first context to this one do.
  const Permutation& transport(Context context) const { return transports_[context]; }

  // These generate the group of all that can be done between two visits to the first context.
  std::vector<Permutation> Loops() const;

  // The same bytes for the same moves.
  std::string Serialize() const;

 private:
  using Watches = std::array<bool, 256>;

  MoveSystem() = default;

  static Watches WatchesOf(const LabelRules& rules);
  static Labels ProbeFor(LabelSpan state, const Watches& watches);
  bool HasMovesAt(const LabelRules& rules, LabelSpan state, Context context) const;
  bool EveryContextLeadsBack() const;
  bool CanUndo(Context context, const Move& move) const;

  Watches watches_ = {};
  LabelSet probes_;  // By context.
  std::vector<std::vector<Move>> moves_;
  std::vector<Permutation> transports_;
  bool reversible_ = true;
};

}  // namespace puzzled::internal
