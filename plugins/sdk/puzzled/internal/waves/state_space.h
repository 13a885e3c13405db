#pragma once

#include <memory>
#include <string>
#include <vector>

#include "puzzled/internal/store/packed_graph.h"
#include "puzzled/internal/waves/arc_table.h"
#include "puzzled/internal/waves/class_map.h"

namespace puzzled::internal {

// The states that a start reaches, numbered from 0 as they are met, for a Subgraph to grow in. It
// is quickest if they are expanded in that order. Nothing means anything once the budget has
// stopped.
class StateSpace {
 public:
  struct Options {
    bool merges = false;             // States with one canonical state have one number.
    bool starts_for_player = false;  // The arcs from state 0 are all of a player's moves.
    bool has_texts = false;          // Text may be asked of a state after its expansion.
  };

  virtual ~StateSpace() = default;

  // Appends the moves from a state.
  virtual void ListArcs(StateId from, std::vector<Arc>& arcs) = 0;

  virtual bool IsGoal(StateId state) = 0;

  // That of a real state.
  virtual std::string Text(StateId state) = 0;
};

// It expands states ahead of need, in batches and on threads. Every move costs 1.
std::unique_ptr<StateSpace> MakePackedSpace(std::unique_ptr<PackedGraph> graph, bool has_texts,
                                            Budget& budget);

// For any puzzle.
template <typename P>
class HashedSpace final : public StateSpace {
 public:
  HashedSpace(const PuzzleGraph<P>& graph, Options options, Budget& budget)
      : graph_(graph), options_(options), states_(graph_, options.merges, budget) {
    states_.Intern(graph.start());
  }

  void ListArcs(StateId from, std::vector<Arc>& arcs) override {
    const auto add = [&](Edge<StateOf<P>> edge) {
      arcs.push_back({states_.Intern(edge.to).value_or(0), edge.cost});
    };
    if (HasMoreMoves<P> && options_.starts_for_player && from == 0) {
      graph_.ForEachPlayerEdge(states_.state(from), add);
    } else {
      graph_.ForEachEdge(states_.state(from), add);
    }
  }

  bool IsGoal(StateId state) override { return graph_.IsGoal(states_.state(state)); }
  std::string Text(StateId state) override { return graph_.Text(states_.state(state)); }

 private:
  const PuzzleGraph<P> graph_;
  const Options options_;
  ClassMap<P, StateId> states_;
};

// It refers to the graph's puzzle and to the budget, which must outlive it.
template <typename P>
std::unique_ptr<StateSpace> MakeStateSpace(const PuzzleGraph<P>& graph, StateSpace::Options options,
                                           Budget& budget) {
  constexpr bool kMayPack = Packable<StateOf<P>> && !HasMoreMoves<P>;
  if constexpr (kMayPack) {
    if (!graph.weighted()) {
      return MakePackedSpace(std::make_unique<PackedGraphOf<P>>(graph, options.merges),
                             options.has_texts, budget);
    }
  }
  if constexpr (!kMayPack || HasCosts<P>) {
    return std::make_unique<HashedSpace<P>>(graph, options, budget);
  }
  return nullptr;
}

}  // namespace puzzled::internal
