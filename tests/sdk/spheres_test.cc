// Holds the search by spheres, and its parts, to plain breadth-first search. The puzzles are small
// ones, for which the engine would not choose it.

#include <random>
#include <set>

#include "absl/strings/str_join.h"
#include "gmock/gmock.h"
#include "puzzled/internal/permutes/model.h"
#include "puzzled/internal/permutes/sphere_search.h"
#include "tests/puzzles/oracle.h"

namespace puzzled::internal {
namespace {

using Bytes = std::vector<uint8_t>;

struct Shuffles {
  using State = Bytes;

  std::vector<Permutation> moves;
  State start;
  State goal;

  State Start() const { return start; }
  State Goal() const { return goal; }
  static std::string Text(const State& state) { return absl::StrJoin(state, " "); }

  void Moves(const State& state, auto move) const {
    const std::vector<State> successors = Successors(state);
    for (size_t name = 0; name < successors.size(); ++name) move(successors[name], name);
  }

  std::vector<State> Successors(const State& state) const {
    std::vector<State> successors;
    for (const Permutation& permutation : moves) {
      const Labels next = Apply(state, permutation);
      successors.emplace_back(next.begin(), next.end());
    }
    return successors;
  }

  testing::NaiveSearch<State> SearchFrom(const State& state) const {
    return {state, [&](const State& from) { return Successors(from); }};
  }
};

using TaggedShuffles = Tagged<Shuffles, Permutes<>>;

// A puzzle with all that the engine learns of it.
struct Learnt {
  explicit Learnt(const Shuffles& shuffles) : puzzle({shuffles}) {}

  Labels ColoursOf(const Bytes& state) const {
    return model->ColoursOf(state, puzzle.goal, /*context=*/0).value();
  }

  TaggedShuffles puzzle;
  Budget budget;
  const PuzzleGraph<TaggedShuffles> graph{puzzle};
  const TaggedShuffles::PuzzledDerivation::Rules rules{graph};
  const std::shared_ptr<Model> model = Model::For(rules, puzzle.goal, budget);
};

// A ring of `size`, on which any `span` in a row can be turned over.
Shuffles Ring(int size, int span) {
  Shuffles ring;
  for (int first = 0; first < size; ++first) {
    Permutation& move = ring.moves.emplace_back(Identity(size));
    for (int offset = 0; offset < span; ++offset) {
      move[(first + offset) % size] = (first + span - 1 - offset) % size;
    }
    ring.goal.push_back(first);
  }
  ring.start = ring.goal;
  return ring;
}

class SpheresTest : public ::testing::Test {
 protected:
  // Often its moves are the images of one or two under a shuffle, which makes that a symmetry.
  Shuffles RandomPuzzle() {
    const size_t size = 3 + random_() % 5;
    const Permutation turn = RandomPermutation(size);
    Shuffles puzzle;
    for (size_t count = 1 + random_() % 2; count > 0; --count) {
      const Permutation first = RandomPermutation(size);
      Permutation move = first;
      do {
        puzzle.moves.push_back(move);
        puzzle.moves.push_back(Inverse(move));
        move = Apply(Apply(turn, move), Inverse(turn));
      } while (move != first && puzzle.moves.size() < 16);
    }
    const bool repeats = random_() % 2 == 0;
    for (size_t place = 0; place < size; ++place) {
      puzzle.goal.push_back(repeats ? random_() % 3 : place);
    }
    puzzle.start = puzzle.goal;
    std::shuffle(puzzle.start.begin(), puzzle.start.end(), random_);
    return puzzle;
  }

  Permutation RandomPermutation(size_t size) {
    Permutation permutation = Identity(size);
    std::shuffle(permutation.begin(), permutation.begin() + 2 + random_() % (size - 1), random_);
    return permutation;
  }

  std::mt19937 random_{17};
};

std::vector<Bytes> StatesOn(const Path& path, const Shuffles& puzzle) {
  std::vector<Bytes> states = {puzzle.start};
  for (const MoveIndex move : path) states.push_back(puzzle.Successors(states.back())[move]);
  return states;
}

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

TEST_F(SpheresTest, PieceByPieceSolvesWhateverCanBeSolved) {
  for (int round = 0; round < 200; ++round) {
    Shuffles puzzle = round == 0 ? Ring(20, 4) : RandomPuzzle();
    puzzle.start = puzzle.goal;
    for (int step = 0; step < 200; ++step) {
      puzzle.start = puzzle.Successors(puzzle.start)[random_() % puzzle.moves.size()];
    }
    Learnt learnt(puzzle);
    const QuickResult result =
        SolvePieceByPiece(learnt.rules, *learnt.model, /*effort=*/4, kDeadEnd, learnt.budget);
    ASSERT_EQ(StatesOn(result.found.value().path, puzzle).back(), puzzle.goal);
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
