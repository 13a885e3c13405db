// What to play next.

#pragma once

#include <vector>

#include "puzzled/internal/play/distances.h"

namespace puzzled::internal {

struct LegalMove {
  NumberedGraph::Move move;
  Distance remaining;
};

struct Hint {
  Distance remaining;
  std::vector<LegalMove> moves;  // Best first. With Rating::kBestMove, no more than that one.
};

// Rates the moves from one state. Its searches share the budget, which stops only if it is
// cancelled.
class HintMaker {
 public:
  HintMaker(NumberedGraph& graph, StateId state, Budget& budget,
            Rating rating = Rating::kEveryMove);

  // `best_effort` may be null.
  Hint Make(BestEffort* best_effort);

  // What has been proved, for the budget's listener to ask while Make runs.
  Hint SoFar(const Progress& at_hand) const;

 private:
  Hint RateEveryMove(BestEffort* best_effort);
  Hint FindBestMove(BestEffort* best_effort);
  std::vector<LegalMove> MovesSoFar(const Distance& remaining, const Progress& at_hand) const;
  void MeasureOpenMoves(const Distance& before);
  size_t CountOpenMoves() const;

  NumberedGraph& graph_;
  const StateId state_;
  const Rating rating_;
  DistanceCache distances_;
  const std::vector<NumberedGraph::Move> moves_;
};

}  // namespace puzzled::internal
