#include "tests/sdk/abilities.h"

namespace puzzled::testing {
namespace {

TEST(Abilities, AGoalTest) { CheckEnds<0>(); }

TEST(Abilities, ThoseThatAreOfNoUseTogetherDoNoHarm) {
  CheckAbilities<kOneGoal | kSparseRanks | kBoundTo | kWalker | kTables>();
  CheckAbilities<kGoalList | kRankMoves | kLeaps | kWalker>();
  CheckAbilities<kOneGoal | kGoalList | kReverseMoves | kUndoableMoves | kSparseRanks>();
}

}  // namespace
}  // namespace puzzled::testing
