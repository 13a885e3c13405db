// Puzzles that are just a list of permutations, for the tests of what the tag Permutes derives.

#pragma once

#include <random>

#include "absl/strings/str_join.h"
#include "gmock/gmock.h"
#include "puzzled/internal/permutes/model.h"
#include "tests/puzzles/oracle.h"

namespace puzzled::internal {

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
inline Shuffles Ring(int size, int span) {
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

class ShufflesTest : public ::testing::Test {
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

inline std::vector<Bytes> StatesOn(const Path& path, const Shuffles& puzzle) {
  std::vector<Bytes> states = {puzzle.start};
  for (const MoveIndex move : path) states.push_back(puzzle.Successors(states.back())[move]);
  return states;
}

}  // namespace puzzled::internal
