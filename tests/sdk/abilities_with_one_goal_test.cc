#include "tests/sdk/abilities.h"

namespace puzzled::testing {
namespace {

TEST(Abilities, OneGoalAndReverseMoves) { CheckEnds<kOneGoal | kReverseMoves>(); }
TEST(Abilities, OneGoalAndUndoableMoves) { CheckEnds<kOneGoal | kUndoableMoves>(); }

}  // namespace
}  // namespace puzzled::testing
