// A concept fails in silence when a signature is slightly off, and the puzzle just runs slower.
// This turns each such near miss into a compile error in plain words.

#pragma once

#include "puzzled/internal/rules/costs.h"
#include "puzzled/internal/rules/fields.h"
#include "puzzled/rules.h"

namespace puzzled::internal {

struct RuleNames {
  int Parameters, Prepare, Goal, IsGoal, Goals, ReverseMoves, kReversible, StateCount, Rank, Unrank,
      LowerBound, Shortcut, GraphKey, Leaps, Stride, RankMoves, WalkFrom, LoadTables, BoundTo,
      SetStart, MoreMoves, Draw, Randomize, kStartParameter, kScrambleParameter, kUnusedRanks,
      UnitCosts;
};

// A name is ambiguous here exactly when T has it too, whatever its signature.
template <typename T, typename Names>
struct WithNames : T, Names {};

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define PUZZLED_IF_NAMED(name, condition) \
  (requires { &WithNames<P, RuleNames>::name; } || (condition))

template <typename P>
constexpr bool CheckRules() {
  static_assert(std::semiregular<P>, "a puzzle must be copyable and have a default constructor");
  static_assert(HasDescription<P>,
                "a puzzle needs `static constexpr char kName[]`, `kSummary[]` and `kExample[]`");
  static_assert(requires { typename P::State; }, "a puzzle needs a type `State`");
  static_assert(std::semiregular<StateOf<P>>,
                "a State must be copyable and have a default constructor");
  static_assert(std::equality_comparable<StateOf<P>>,
                "a State needs ==: add `bool operator==(const State&) const = default;`");
  static_assert(Hashable<StateOf<P>>,
                "this State cannot be hashed as bytes, since it has padding or owns memory: give "
                "its fields one size, use a std::tuple, or add AbslHashValue");
  static_assert(HasStart<P>, "a puzzle needs `State Start() const`");
  static_assert(HasOneGoal<P> || HasGoalTest<P>,
                "a puzzle needs `bool IsGoal(State) const` or `State Goal() const`");
  static_assert(HasMoves<P>, "a puzzle needs `void Moves(State, auto move) const`");
  static_assert(HasText<P>, "a puzzle needs `std::string Text(State) const`");

  static_assert(PUZZLED_IF_NAMED(Parameters, HasParameters<P>),
                "write `void Parameters(auto declare)`");
  static_assert(PUZZLED_IF_NAMED(Prepare, HasPrepare<P>), "write `absl::Status Prepare()`");
  static_assert(PUZZLED_IF_NAMED(Goal, HasOneGoal<P>), "write `State Goal() const`");
  static_assert(PUZZLED_IF_NAMED(IsGoal, HasGoalTest<P>), "write `bool IsGoal(State) const`");
  static_assert(PUZZLED_IF_NAMED(Goals, HasGoalList<P>), "write `void Goals(auto goal) const`");
  static_assert(PUZZLED_IF_NAMED(ReverseMoves, HasReverseMoves<P>),
                "write `void ReverseMoves(State, auto from) const`");
  static_assert(PUZZLED_IF_NAMED(
                    kReversible, requires { std::bool_constant<P::kReversible>(); }),
                "write `static constexpr bool kReversible = true`");
  static_assert(PUZZLED_IF_NAMED(StateCount, HasRanks<P>) && PUZZLED_IF_NAMED(Rank, HasRanks<P>) &&
                    PUZZLED_IF_NAMED(Unrank, HasRanks<P>),
                "ranks take all of `uint64_t StateCount() const`, `uint64_t Rank(State) const` and "
                "`State Unrank(uint64_t) const`");
  static_assert(PUZZLED_IF_NAMED(LowerBound, HasLowerBound<P>),
                "write `Steps LowerBound(State) const`");
  static_assert(PUZZLED_IF_NAMED(Shortcut, HasShortcut<P>),
                "write `std::optional<Steps> Shortcut(State) const`");
  static_assert(PUZZLED_IF_NAMED(GraphKey, HasGraphKey<P> && HasRanks<P> && SearchableBackwards<P>),
                "`GraphKey() const` must return a value with ==, and needs ranks, goals and either "
                "kReversible or ReverseMoves");
  static_assert(PUZZLED_IF_NAMED(Leaps, HasLeaps<P>) && PUZZLED_IF_NAMED(Stride, HasLeaps<P>),
                "leaps take all of `void Leaps(State, auto leap) const`, `State Stride(State from, "
                "State to, State at) const` and LowerBound");
  static_assert(
      PUZZLED_IF_NAMED(RankMoves, HasRankMoves<P>),
      "`RankMoves() const` needs ranks, and must return something to call with (rank, visit)");
  static_assert(PUZZLED_IF_NAMED(WalkFrom, HasWalker<P>),
                "`WalkFrom(State) const` must return a walker with state(), bound() and `int "
                "Branch(int most, auto visit)`");
  static_assert(PUZZLED_IF_NAMED(LoadTables, HasTables<P>), "write `void LoadTables(Tables&)`");
  static_assert(
      PUZZLED_IF_NAMED(BoundTo, HasBoundTo<P>),
      "`BoundTo(const std::vector<State>&) const` must return a function from State to Steps");
  static_assert(PUZZLED_IF_NAMED(SetStart, HasSetStart<P>), "write `void SetStart(State)`");
  static_assert(PUZZLED_IF_NAMED(MoreMoves, HasMoreMoves<P>),
                "write `void MoreMoves(State, auto move) const`");
  static_assert(PUZZLED_IF_NAMED(Draw, HasDraw<P>), "write `Picture Draw(State) const`");
  static_assert(PUZZLED_IF_NAMED(Randomize, HasRandomize<P>), "write `void Randomize(Dice&)`");
  static_assert(PUZZLED_IF_NAMED(kStartParameter, HasStartParameter<P>),
                "write `static constexpr char kStartParameter[]`");
  static_assert(
      PUZZLED_IF_NAMED(kScrambleParameter, HasScramble<P>),
      "`static constexpr char kScrambleParameter[]` needs kReversible and `State Goal() const`");
  static_assert(PUZZLED_IF_NAMED(
                    kUnusedRanks, requires { std::bool_constant<P::kUnusedRanks>(); }),
                "write `static constexpr bool kUnusedRanks = true`");
  static_assert(!HasCosts<P> || PUZZLED_IF_NAMED(UnitCosts, HasUnitCosts<P>),
                "write `bool UnitCosts() const`");
  return Puzzle<P>;
}

#undef PUZZLED_IF_NAMED

}  // namespace puzzled::internal
