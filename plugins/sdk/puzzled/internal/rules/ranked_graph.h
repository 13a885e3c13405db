#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "puzzled/internal/rules/puzzle_graph.h"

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

// Where a search over ranks begins. Only from the start does the law of ranks cover all that it
// meets.
enum class Origin { kStart, kGoals };

// It refers to the puzzle of `graph`, which must outlive it unless `owner` keeps that alive. If it
// `merges`, every rank is that of a canonical state, so the graph must rank classes.
template <HasRanks P, Origin kOrigin = Origin::kStart>
class RankedGraphOf final : public RankedGraph {
 public:
  RankedGraphOf(const PuzzleGraph<P>& graph, bool merges, std::shared_ptr<const P> owner = nullptr)
      : owner_(std::move(owner)),
        graph_(graph),
        merges_(merges),
        ranks_(graph.ranks()),
        mover_(graph.RankMoves()) {}

  // For a state that the start can reach.
  uint64_t RankOf(const StateOf<P>& state) const {
    return merges() ? ranks_.OfClass(state) : ranks_.OfReachable(state);
  }

  uint64_t size() const override { return ranks_.count(); }
  uint64_t Start() const override { return RankOf(graph_.start()); }
  bool IsGoal(uint64_t rank) const override { return graph_.IsGoal(ranks_.Unrank(rank)); }
  bool reversible() const override { return graph_.facts().reversible; }
  bool can_gather() const override {
    return reversible() && !merges() && HasRankMoves<P> && PuzzleGraph<P>::kEveryRankIsAState;
  }

  std::optional<std::vector<uint64_t>> Goals() const override {
    if constexpr (SearchableBackwards<P>) {
      if (!graph_.searchable_backwards()) return std::nullopt;
      std::vector<uint64_t> ranks;
      graph_.ForEachGoal(
          [&](const State& goal) { AddIfRanked(merges() ? graph_.Canonical(goal) : goal, ranks); });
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
    if (reversible()) {
      Successors(rank, ranks);
      return true;
    }
    if constexpr (HasReverseMoves<P>) {
      if (!graph_.facts().reverse_moves || merges()) return false;
      graph_.ForEachPredecessor(ranks_.Unrank(rank),
                                [&](const State& from) { AddIfRanked(from, ranks); });
    }
    return HasReverseMoves<P>;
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
  using State = StateOf<P>;

  bool merges() const { return HasSymmetry<P> && merges_; }

  void Move(uint64_t rank, auto visit) const {
    if constexpr (HasRankMoves<P>) {
      if (merges()) {
        mover_(rank, [&](uint64_t next) { visit(ranks_.OfClass(ranks_.Unrank(next))); });
      } else {
        mover_(rank, visit);
      }
    } else {
      graph_.ForEachEdge(ranks_.Unrank(rank), [&](Edge<State> edge) {
        if constexpr (kOrigin == Origin::kStart) {
          visit(RankOf(edge.to));
        } else if (const std::optional<uint64_t> next = ranks_.OfAny(edge.to)) {
          visit(*next);
        }
      });
    }
  }

  void AddIfRanked(const State& state, std::vector<uint64_t>& ranks) const {
    if (const std::optional<uint64_t> rank = ranks_.OfAny(state)) ranks.push_back(*rank);
  }

  const std::shared_ptr<const P> owner_;
  const PuzzleGraph<P> graph_;
  const bool merges_;
  const Ranks<P> ranks_;
  const decltype(graph_.RankMoves()) mover_;
};

using MakeGraph = std::function<std::unique_ptr<RankedGraph>()>;

// The graph from which a table of distances is built.
template <HasRanks P>
std::unique_ptr<RankedGraph> MakeTableGraph(const std::shared_ptr<const P>& puzzle) {
  // A mover on ranks needs no checks, so a search's graph serves and is not compiled twice.
  constexpr Origin kOrigin = HasRankMoves<P> ? Origin::kStart : Origin::kGoals;
  return std::make_unique<RankedGraphOf<P, kOrigin>>(PuzzleGraph(*puzzle), /*merges=*/false,
                                                     puzzle);
}

}  // namespace puzzled::internal
