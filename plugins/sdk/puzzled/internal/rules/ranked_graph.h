#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "puzzled/internal/rules/moves.h"

namespace puzzled::internal {

// A puzzle seen as moves between ranks. The loops over states are here, compiled with the rules;
// what is done with whole layers is compiled once, in the library. Sets of ranks are bit arrays.
// Thread-safe.
class RankedGraph {
 public:
  virtual ~RankedGraph() = default;

  virtual uint64_t size() const = 0;
  virtual uint64_t Start() const = 0;
  virtual bool IsGoal(uint64_t rank) const = 0;
  virtual bool reversible() const = 0;

  // Nullopt if the puzzle can only test for a goal.
  virtual std::optional<std::vector<uint64_t>> Goals() const = 0;

  // These replace the contents of `ranks`. Predecessors is false if the puzzle cannot tell.
  virtual void Successors(uint64_t rank, std::vector<uint64_t>& ranks) const = 0;
  virtual bool Predecessors(uint64_t rank, std::vector<uint64_t>& ranks) const = 0;

  // Adds to `next` the successors of the ranks in the words [begin, end) of `layer`.
  virtual void Spread(const uint64_t* layer, size_t begin, size_t end, uint64_t* next) const = 0;

  // Sets the words [begin, end) of `next` to the ranks outside `seen` with a neighbour in `layer`.
  // Only if can_gather().
  virtual void Gather(const uint64_t* seen, const uint64_t* layer, size_t begin, size_t end,
                      uint64_t* next) const = 0;
  virtual bool can_gather() const = 0;
};

inline bool HasBit(const uint64_t* bits, uint64_t rank) {
  return (bits[rank / 64] >> rank % 64 & 1) != 0;
}
inline void SetBit(uint64_t* bits, uint64_t rank) { bits[rank / 64] |= uint64_t{1} << rank % 64; }

// Calls `visit(rank)` for each bit of one word of a set.
void ForEachBit(size_t word, uint64_t bits, auto visit) {
  for (; bits != 0; bits &= bits - 1) visit(word * 64 + std::countr_zero(bits));
}

template <HasRanks P>
class RankedGraphOf final : public RankedGraph {
 public:
  explicit RankedGraphOf(P puzzle) : puzzle_(std::move(puzzle)), mover_(MakeMover(puzzle_)) {}
  RankedGraphOf(const RankedGraphOf&) = delete;  // The mover may point to the puzzle.
  RankedGraphOf& operator=(const RankedGraphOf&) = delete;

  uint64_t size() const override { return puzzle_.StateCount(); }
  uint64_t Start() const override { return puzzle_.Rank(puzzle_.Start()); }
  bool IsGoal(uint64_t rank) const override {
    return internal::IsGoal(puzzle_, puzzle_.Unrank(rank));
  }
  bool reversible() const override { return Reversible<P>; }
  bool can_gather() const override {
    return Reversible<P> && HasRankMoves<P> && !requires { requires P::kUnusedRanks; };
  }

  std::optional<std::vector<uint64_t>> Goals() const override {
    if constexpr (SearchableBackwards<P>) {
      std::vector<uint64_t> ranks;
      ForEachGoal(puzzle_, [&](const StateOf<P>& goal) { AddIfInPlay(goal, ranks); });
      return ranks;
    }
    return std::nullopt;
  }

  void Successors(uint64_t rank, std::vector<uint64_t>& ranks) const override {
    ranks.clear();
    Move(rank, [&](uint64_t next) { ranks.push_back(next); });
  }

  bool Predecessors([[maybe_unused]] uint64_t rank, std::vector<uint64_t>& ranks) const override {
    ranks.clear();
    if constexpr (Reversible<P>) {
      Successors(rank, ranks);
    } else if constexpr (HasReverseMoves<P>) {
      puzzle_.ReverseMoves(puzzle_.Unrank(rank),
                           [&](const StateOf<P>& from) { AddIfInPlay(from, ranks); });
    }
    return HasPredecessors<P>;
  }

  [[gnu::flatten]] void Spread(const uint64_t* layer, size_t begin, size_t end,
                               uint64_t* next) const override {
    for (size_t word = begin; word < end; ++word) {
      ForEachBit(word, layer[word],
                 [&](uint64_t rank) { Move(rank, [&](uint64_t to) { SetBit(next, to); }); });
    }
  }

  [[gnu::flatten]] void Gather([[maybe_unused]] const uint64_t* seen,
                               [[maybe_unused]] const uint64_t* layer, size_t begin, size_t end,
                               uint64_t* next) const override {
    for (size_t word = begin; word < end; ++word) {
      uint64_t found = 0;
      if constexpr (HasRankMoves<P>) {
        ForEachBit(word, ~seen[word], [&](uint64_t rank) {
          uint64_t near = 0;
          mover_(rank, [&](uint64_t to) { near |= layer[to / 64] >> to % 64; });
          found |= (near & 1) << rank % 64;
        });
      }
      next[word] = found;
    }
  }

 private:
  static MoverOf<P> MakeMover([[maybe_unused]] const P& puzzle) {
    if constexpr (HasRankMoves<P>) {
      return puzzle.RankMoves();
    } else {
      return {};
    }
  }

  void Move(uint64_t rank, auto visit) const {
    if constexpr (HasRankMoves<P>) {
      mover_(rank, visit);
    } else {
      ForEachSuccessor(puzzle_, puzzle_.Unrank(rank),
                       [&](const StateOf<P>& to) { visit(puzzle_.Rank(to)); });
    }
  }

  // Ranks need only cover what the start can reach.
  void AddIfInPlay(const StateOf<P>& state, std::vector<uint64_t>& ranks) const {
    const uint64_t rank = puzzle_.Rank(state);
    if (rank < size() && puzzle_.Unrank(rank) == state) ranks.push_back(rank);
  }

  const P puzzle_;
  const MoverOf<P> mover_;
};

}  // namespace puzzled::internal
