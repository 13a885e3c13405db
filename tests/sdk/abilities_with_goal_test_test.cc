#include "tests/sdk/abilities.h"

namespace puzzled::testing {
namespace {

// Goals and predecessors are of use only together, but for dense search's way back along a path.
TEST(Abilities, AGoalTestAndReverseMoves) { CheckEnds<kReverseMoves>(); }
TEST(Abilities, AGoalTestAndUndoableMoves) { CheckEnds<kUndoableMoves>(); }

}  // namespace
}  // namespace puzzled::testing
