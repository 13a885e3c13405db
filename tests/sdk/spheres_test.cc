// Holds the search by spheres, and its parts, to plain breadth-first search. The puzzles are small
// ones, for which the engine would not choose it.

#include "puzzled/internal/permutes/sphere_search.h"
#include "tests/sdk/shuffles.h"

namespace puzzled::internal {
namespace {

using SpheresTest = ShufflesTest;

TEST_F(SpheresTest, FindTheFirstShortestPath) {
  int solved = 0;
  int symmetric = 0;
  for (int round = 0; round < 400; ++round) {
    const Shuffles puzzle = RandomPuzzle();
    Learnt learnt(puzzle);
    const SearchResult result =
        SearchSpheres(learnt.rules, *learnt.model, kPathOfAnyLength, learnt.budget);
    const std::vector<Bytes> first = puzzle.SearchFrom(puzzle.start).PathTo(puzzle.goal);
    ASSERT_EQ(result.outcome, first.empty() ? SearchResult::kUnsolvable : SearchResult::kSolved);
    if (first.empty()) continue;
    ASSERT_EQ(StatesOn(result.path.value(), puzzle), first);
    ++solved;
    symmetric += learnt.model->sphere_tables(learnt.budget)->spheres().symmetries() > 1 ? 1 : 0;
  }
  EXPECT_GT(solved, 100);
  EXPECT_GT(symmetric, 50);
}

TEST_F(SpheresTest, HoldEveryStateAtTheirRadiusAndFewBeyondIt) {
  Shuffles ring = Ring(8, 4);
  for (const Bytes& goal : {ring.goal, Bytes{0, 1, 2, 3, 0, 1, 2, 3}}) {
    ring.goal = goal;
    Learnt learnt(ring);
    const Spheres spheres(learnt.model->system(), learnt.model->pieces(), learnt.budget);
    EXPECT_EQ(spheres.symmetries(), 16);
    const auto naive = ring.SearchFrom(goal);
    for (int radius = 0; radius < std::ssize(naive.Layers()); ++radius) {
      std::vector<uint64_t> words(1 << 14);
      BuildStatus status;
      spheres.Fill(radius, words, 1 + radius % 2, status);
      size_t strays = 0;
      for (const Bytes& state : naive.states()) {
        const bool is_held =
            SphereFilter(words).MayHold(spheres.hash().Hash(learnt.ColoursOf(state)));
        ASSERT_TRUE(is_held || naive.Distance(state) != radius) << radius;
        strays += is_held && naive.Distance(state) > radius ? 1 : 0;
      }
      if (radius <= 3) {
        EXPECT_LT(strays, naive.states().size() / 50) << radius;
      }
    }
  }
}

TEST_F(SpheresTest, EveryKindOfInstructionsGivesTheSameHashes) {
  for (int round = 0; round < 100; ++round) {
    const Shuffles puzzle = round == 0 ? Ring(32, 5) : RandomPuzzle();
    Learnt learnt(puzzle);
    const Pieces& pieces = learnt.model->pieces();
    const std::vector<Symmetry> symmetries =
        FindSymmetries(puzzle.moves, pieces.goal_colours(), ClassHash::kLanes, learnt.budget);
    std::vector<MovePruning::Branch> branches(puzzle.moves.size());
    for (MoveIndex move = 0; move < branches.size(); ++move) branches[move].move = move;
    for (const auto kind : {ClassHash::Instructions::kPortable, ClassHash::FastestInstructions()}) {
      const ClassHash hash(puzzle.moves, pieces, symmetries, kind);
      Labels colours = pieces.goal_colours();
      for (int step = 0; step < 20; ++step) {
        std::vector<uint64_t> hashes(branches.size());
        hash.HashAfter(colours, branches, hashes.data());
        for (size_t move = 0; move < branches.size(); ++move) {
          ASSERT_EQ(hashes[move], hash.Hash(Apply(colours, puzzle.moves[move])));
        }
        colours = Apply(colours, puzzle.moves[random_() % puzzle.moves.size()]);
      }
    }
  }
}

TEST_F(SpheresTest, NoMoreStatesAreReachedThanTheModelAllows) {
  for (int round = 0; round < 200; ++round) {
    const Shuffles puzzle = RandomPuzzle();
    EXPECT_GE(Learnt(puzzle).model->max_states() + 0.5,
              puzzle.SearchFrom(puzzle.goal).states().size());
  }
}

}  // namespace
}  // namespace puzzled::internal
