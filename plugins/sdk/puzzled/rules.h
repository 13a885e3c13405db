// What a puzzle is: a plain struct whose fields are its parameters, and whose const members are its
// rules. `Puzzle` is the least that it must have. Each concept after it is one more ability, with
// the law that the engine relies on. The members that they describe are the contract; their own
// names are not.

#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/hash/hash.h"
#include "absl/status/status.h"
#include "puzzled/dice.h"
#include "puzzled/picture.h"

namespace puzzled {

// A number of moves, or with the tag Costs, their cost.
using Steps = int64_t;

// The distance of a state from which no goal can be reached.
inline constexpr Steps kNoPath = -1;

// As a bound, it says that no goal can be reached from the state. A search may then drop the state,
// though a player can still go there.
inline constexpr Steps kDeadEnd = std::numeric_limits<Steps>::max();

// For StateCount and for a walker's Branch, below.
inline constexpr uint64_t kTooManyStates = std::numeric_limits<uint64_t>::max();
inline constexpr int kNothingCut = std::numeric_limits<int>::max();

// What one move costs; see the tag Costs in tags.h.
struct Cost {
  template <std::integral T>
  constexpr explicit Cost(T amount)
      : value(std::cmp_less(+amount, kDeadEnd) ? static_cast<Steps>(amount) : kDeadEnd) {}

  Steps value;
};

class Tables;

namespace internal {

// Stands in for the callbacks that the engine passes to the rules.
struct AnyCallback {
  bool operator()(const auto&... /*arguments*/) const { return true; }
};

template <typename P>
using StateOf = typename P::State;

// `State Goal() const`: the one goal. It takes the place of IsGoal.
template <typename P>
concept HasOneGoal = requires(const P& puzzle) {
  { puzzle.Goal() } -> std::same_as<StateOf<P>>;
};

// `bool IsGoal(State) const`.
template <typename P>
concept HasGoalTest = requires(const P& puzzle, const StateOf<P>& state) {
  { puzzle.IsGoal(state) } -> std::same_as<bool>;
};

// `void Moves(State, auto move) const` calls `move(next, pieces...)` for each legal move, always in
// the same order. The pieces (text, characters, integers) join to make the move's name, one word
// that is unique among that state's moves; with none, the name is Text(next). A search ignores
// them, so pass pieces and do not build a string.
template <typename P>
concept HasMoves =
    requires(const P& puzzle, const StateOf<P>& state) { puzzle.Moves(state, AnyCallback()); };

// `State Start() const`.
template <typename P>
concept HasStart = requires(const P& puzzle) {
  { puzzle.Start() } -> std::same_as<StateOf<P>>;
};

// `std::string Text(State) const`: one line, as people should read the state.
template <typename P>
concept HasText = requires(const P& puzzle, const StateOf<P>& state) {
  { puzzle.Text(state) } -> std::convertible_to<std::string>;
};

// `kName` is the plugin's file name without ".so"; `kSummary` is the puzzle in a sentence;
// `kExample` is the arguments of a small instance, as on a command line.
template <typename P>
concept HasDescription = requires {
  { P::kName } -> std::convertible_to<const char*>;
  { P::kSummary } -> std::convertible_to<const char*>;
  { P::kExample } -> std::convertible_to<const char*>;
};

// A state is any value that can be copied, compared with == and hashed: by abseil, by std::hash, or
// as bytes when it is a struct with no padding, whose == must then compare every field.
// Law: equal states have equal texts and equal moves.
template <typename T>
concept Hashable =
    std::is_default_constructible_v<absl::Hash<T>> || std::has_unique_object_representations_v<T>;
template <typename P>
concept HasState = std::regular<StateOf<P>> && Hashable<StateOf<P>>;

template <typename P>
concept Puzzle = std::semiregular<P> && HasDescription<P> && HasState<P> && HasStart<P> &&
                 (HasOneGoal<P> || HasGoalTest<P>) && HasMoves<P> && HasText<P>;

// `absl::Status Prepare()` runs once the parameters are set and each is within its bounds. It
// checks the rules across fields, and may work out further fields. Its message is shown to the
// user.
template <typename P>
concept HasPrepare = requires(P& puzzle) {
  { puzzle.Prepare() } -> std::same_as<absl::Status>;
};

// Ranks number the states, so that arrays can replace hash tables.
// Law: Rank(s) < StateCount() and Unrank(Rank(s)) == s for every state that the start can reach,
// by MoreMoves too. Rank may be asked about other states, such as a goal, and may then give any
// number. Numbers may go unused. StateCount() may be kTooManyStates, and then the other two are
// never called.
template <typename P>
concept HasRanks = requires(const P& puzzle, const StateOf<P>& state, uint64_t rank) {
  { puzzle.StateCount() } -> std::integral;
  { puzzle.Rank(state) } -> std::integral;
  { puzzle.Unrank(rank) } -> std::same_as<StateOf<P>>;
};

// `RankMoves() const` returns a mover: `mover(rank, visit)` calls `visit(next_rank)` for each move,
// in any order, without going through a state. It is made once for a large search, so it may hold
// tables, and it is called from several threads. It may also visit `rank` itself, to save a branch.
// Law: they are the moves of Moves, and every rank below StateCount() is a state, unless the puzzle
// has `static constexpr bool kUnusedRanks = true`. That forgoes searching the last layers
// backwards.
template <typename P>
concept HasRankMoves = HasRanks<P> && requires(const P& puzzle, uint64_t rank) {
  puzzle.RankMoves()(rank, AnyCallback());
};

// `void Goals(auto goal) const` calls `goal(state)` for each of several goals.
// Law: they are the states for which IsGoal holds.
template <typename P>
concept HasGoalList = requires(const P& puzzle) { puzzle.Goals(AnyCallback()); };

// `void ReverseMoves(State, auto from) const` calls `from(previous)` for each state with a move to
// this one. Law: the two sets of edges mirror each other.
template <typename P>
concept HasReverseMoves = requires(const P& puzzle, const StateOf<P>& state) {
  puzzle.ReverseMoves(state, AnyCallback());
};

// `static constexpr bool kReversible = true` says that every move can be undone by a move.
template <typename P>
concept Reversible = P::kReversible;

template <typename P>
concept HasPredecessors = HasReverseMoves<P> || Reversible<P>;

// With its goals and the moves into each state, a puzzle can be searched from both ends.
template <typename P>
concept SearchableBackwards = (HasOneGoal<P> || HasGoalList<P>) && HasPredecessors<P>;

// `Steps LowerBound(State) const`, for A*. Law: never above the distance to the nearest goal. Where
// there is no way to one it may be anything, and kDeadEnd is best. Here and below, a negative bound
// counts as 0.
template <typename P>
concept HasLowerBound = requires(const P& puzzle, const StateOf<P>& state) {
  { puzzle.LowerBound(state) } -> std::integral;
};

// `BoundTo(const std::vector<State>& targets) const` returns a function from a state to a number of
// steps. It lets A* aim at a ring of thousands of states round the goals, so it should be quick.
// Law: never above the distance to the nearest target.
template <typename P>
concept HasBoundTo = requires(const P& puzzle, const std::vector<StateOf<P>>& targets) {
  { puzzle.BoundTo(targets)(targets[0]) } -> std::integral;
};

// `WalkFrom(State) const` returns a walker, for IDA*: a state that is changed in place, with a
// lower bound that is updated rather than worked out anew. It has `state()`, `bound()` and `int
// Branch(int most, auto visit)`. For each move in the order of Moves, Branch finds the bound after
// it. If that is within `most`, it makes the move, calls `visit()`, undoes the move, and stops if
// `visit` returned false. It may pass over the move that would undo the last one. It returns the
// least bound that was over `most`, or kNothingCut. Law: the bound is never above the distance. The
// shortcut must catch the unsolvable instances, since IDA* would not end.
template <typename P>
concept HasWalker = requires(const P& puzzle, const StateOf<P>& state) {
  { puzzle.WalkFrom(state).state() } -> std::convertible_to<StateOf<P>>;
  { puzzle.WalkFrom(state).bound() } -> std::integral;
  { puzzle.WalkFrom(state).Branch(0, AnyCallback()) } -> std::same_as<int>;
};

// `void LoadTables(Tables&)` keeps in its fields the tables that its bounds or shortcut read; see
// tables.h. Law: every other member also works before it is called, and with tables that are
// absent.
template <typename P>
concept HasTables = requires(P& puzzle, Tables& tables) { puzzle.LoadTables(tables); };

// `std::optional<Steps> Shortcut(State) const` gives the exact distance to the nearest
// goal, or kNoPath, or nullopt to let the engine search. Law: it agrees with breadth-first search,
// and once it knows a distance it knows it one move nearer.
template <typename P>
concept HasShortcut = requires(const P& puzzle, const StateOf<P>& state) {
  { puzzle.Shortcut(state) } -> std::same_as<std::optional<Steps>>;
};

// `GraphKey() const` returns any comparable value. Instances with equal keys share their distance
// tables, between cases and between calls.
// Law: they have the same moves and ranks, and differ in start and goal alone.
template <typename P>
concept HasGraphKey = requires(const P& puzzle) {
  { puzzle.GraphKey() } -> std::equality_comparable;
};

// Leaps let A* cross open space at once. `void Leaps(State, auto leap) const` calls
// `leap(next, steps)` in place of Moves, and `State Stride(State from, State to, State at) const`
// is the state after `at` on a leap of more than one step. Law: strides are legal moves, and some
// shortest path from the start is made of leaps. If they depend on the start, add SetStart. If they
// are slow to find, ask `leap.Wanted()` often, and return once it is false: a limit was reached.
// With the tag Costs, `leap(next, Cost{n}, steps)` gives a leap's cost, which is otherwise its
// steps.
template <typename P>
concept HasLeaps = HasLowerBound<P> && requires(const P& puzzle, const StateOf<P>& state) {
  puzzle.Leaps(state, AnyCallback());
  { puzzle.Stride(state, state, state) } -> std::same_as<StateOf<P>>;
};

// `void SetStart(State)` is called on a copy before a search from a state other than the start, as
// for a hint. Only a puzzle whose Prepare plans the search from the start needs it.
template <typename P>
concept HasSetStart = requires(P& puzzle, const StateOf<P>& state) { puzzle.SetStart(state); };

// `void MoreMoves(State, auto move) const` is as Moves, for moves that a player may make but that a
// search can do without, by symmetry. Law: none leads nearer to a goal than the best of Moves.
template <typename P>
concept HasMoreMoves =
    requires(const P& puzzle, const StateOf<P>& state) { puzzle.MoreMoves(state, AnyCallback()); };

// `Picture Draw(State) const`; see picture.h. Without it, a state's picture is its text.
template <typename P>
concept HasDraw = requires(const P& puzzle, const StateOf<P>& state) {
  { puzzle.Draw(state) } -> std::same_as<Picture>;
};

// `void Randomize(Dice&)` sets the parameters at random; see dice.h. Without it, integers get small
// values and the rest are the example's. Law: the same rolls give the same instance.
template <typename P>
concept HasRandomize = requires(P& puzzle, Dice& dice) { puzzle.Randomize(dice); };

// `static constexpr char kStartParameter[]` names the parameter that takes a state's text as the
// start. Levels are then drawn from the states at the right distance, not just tried at random.
// Law: with that text the instance starts at that state, and has the same moves and goals.
template <typename P>
concept HasStartParameter = requires {
  { P::kStartParameter } -> std::convertible_to<const char*>;
};

// `static constexpr char kScrambleParameter[]` is as kStartParameter, for a parameter that takes
// the moves which lead from the goal to the start, with spaces between them.
template <typename P>
concept HasScramble = Reversible<P> && HasOneGoal<P> && requires {
  { P::kScrambleParameter } -> std::convertible_to<const char*>;
};

}  // namespace internal
}  // namespace puzzled
