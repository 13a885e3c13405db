#include "tests/sdk/abilities.h"

namespace puzzled::testing {
namespace {

TEST(Abilities, AGoalListAndReverseMoves) { CheckEnds<kGoalList | kReverseMoves>(); }
TEST(Abilities, AGoalListAndUndoableMoves) { CheckEnds<kGoalList | kUndoableMoves>(); }

}  // namespace
}  // namespace puzzled::testing
