// Holds all that is derived from the tag Permutes to plain breadth-first search, on random puzzles.

#include <functional>
#include <numeric>
#include <random>

#include "absl/strings/str_join.h"
#include "gmock/gmock.h"
#include "tests/puzzles/oracle.h"

namespace puzzled::testing {
namespace {

using Row = std::vector<int>;
using Rule = std::function<std::vector<Row>(const Row& state)>;

// Any rules on a row of labels.
struct AnyRules {
  using State = Row;

  Rule successors;
  Row start;
  Row goal;

  State Start() const { return start; }
  State Goal() const { return goal; }
  void Moves(const State& state, auto move) const {
    int name = 0;
    for (const Row& next : successors(state)) {
      move(next, name);
      ++name;
    }
  }
  static std::string Text(const State& state) { return absl::StrJoin(state, " "); }
};

// Where 0 is no label, this is the tag Permutes<>.
using Puzzle = internal::Tagged<AnyRules, Permutes<0>>;

Row Counting(int size, int first) {
  Row row(size);
  std::iota(row.begin(), row.end(), first);
  return row;
}

Row Rearranged(const Row& state, const Row& sources) {
  Row next;
  for (const int source : sources) next.push_back(state[source]);
  return next;
}

Rule Permuting(const std::vector<Row>& permutations) {
  return [=](const Row& state) {
    std::vector<Row> next;
    next.reserve(permutations.size());
    for (const Row& sources : permutations) next.push_back(Rearranged(state, sources));
    return next;
  };
}

// A tile may slide along any street that ends at a gap.
Rule Sliding(const std::vector<std::pair<int, int>>& streets) {
  return [=](const Row& state) {
    std::vector<Row> next;
    for (const auto& [from, to] : streets) {
      if (state[from] == 0 || state[to] != 0) continue;
      Row& slid = next.emplace_back(state);
      std::swap(slid[from], slid[to]);
    }
    return next;
  };
}

std::vector<Row> PancakeFlips(int size) {
  std::vector<Row> flips;
  for (int count = 2; count <= size; ++count) {
    Row& flip = flips.emplace_back(Counting(size, 0));
    std::reverse(flip.begin(), flip.begin() + count);
  }
  return flips;
}

class PermutesTest : public ::testing::Test {
 protected:
  int Below(size_t end) { return static_cast<int>(random_() % end); }

  Row Shuffled(Row row) {
    std::shuffle(row.begin(), row.end(), random_);
    return row;
  }

  // A cycle of a few places.
  Row RandomCycle(int size) {
    Row cycle = Shuffled(Counting(size, 0));
    cycle.resize(1 + Below(std::min(size, 5)));
    Row sources = Counting(size, 0);
    for (size_t i = 0; i < cycle.size(); ++i) sources[cycle[i]] = cycle[(i + 1) % cycle.size()];
    return sources;
  }

  // None is 0. Half of the time, some are repeated.
  Row RandomLabels(int size, int first = 1) {
    Row labels = Shuffled(Counting(size, first));
    if (Below(2) == 0) return labels;
    for (int& label : labels) label = first + Below(3);
    return labels;
  }

  // A ring with a few chords, each of which may be one-way.
  std::vector<std::pair<int, int>> RandomStreets(int size, bool one_way) {
    std::vector<std::pair<int, int>> streets;
    for (int street = 0; street < size + 1 + size / 4; ++street) {
      const int from = street < size ? street : Below(size);
      const int to = (from + 1 + (street < size ? 0 : Below(size - 1))) % size;
      streets.emplace_back(from, to);
      if (!one_way || Below(2) == 0) streets.emplace_back(to, from);
    }
    return streets;
  }

  Row Walked(Row state, const Rule& rule, int steps) {
    for (int step = 0; step < steps; ++step) {
      const std::vector<Row> next = rule(state);
      if (!next.empty()) state = next[Below(next.size())];
    }
    return state;
  }

  // From `start` to goals that it can reach, and to others.
  void CheckSmall(const Rule& rule, const Row& start) {
    const NaiveSearch naive(start, rule);
    const Puzzle census = {{rule, start, start}};
    ASSERT_EQ(Layers(census), naive.Layers()) << AnyRules::Text(start);
    for (int round = 0; round < 4; ++round) {
      Row goal = round < 2 ? naive.states()[Below(naive.states().size())] : Shuffled(start);
      if (round == 3 && Below(4) == 0) goal[0] = 9;
      const Puzzle puzzle = {{rule, start, goal}};
      const std::vector<Row> path = naive.PathTo(goal);
      ASSERT_TRUE(AllStrategiesFind(puzzle, path))
          << AnyRules::Text(start) << " to " << AnyRules::Text(goal);
      const bool derived = Solve(puzzle, "derived-table").applicable;
      solved_ += derived && !path.empty() ? 1 : 0;
      unsolvable_ += derived && path.empty() ? 1 : 0;
    }
  }

  void ExpectBothOutcomesFromTheTables() const {
    EXPECT_GT(solved_, 100);
    EXPECT_GT(unsolvable_, 20);
  }

  // A puzzle too large for one table, from starts that plain search can still solve.
  void CheckLarge(const Rule& rule, const Row& goal, int walk) {
    uint64_t derived_work = 0;
    uint64_t plain_work = 0;
    for (int round = 0; round < 6; ++round) {
      const Puzzle puzzle = {{rule, StartBefore(goal, rule, walk), goal}};
      const Found<Puzzle> plain = Solve(puzzle, "hashed-bfs");
      const Found<Puzzle> derived = Solve(puzzle, "derived-ida-star", 1 + round % 3);
      ASSERT_TRUE(derived.applicable);
      ASSERT_EQ(derived.states, plain.states) << AnyRules::Text(puzzle.start);
      ASSERT_EQ(Solve(puzzle).states, plain.states);
      derived_work += derived.expanded;
      plain_work += plain.expanded;
    }
    EXPECT_LT(10 * derived_work, plain_work);
  }

  // A state from which some `steps` random moves lead to `goal`.
  Row StartBefore(const Row& goal, const Rule& rule, int steps) {
    Row numbered = goal;
    for (size_t place = 0; place < goal.size(); ++place) {
      if (goal[place] != 0) numbered[place] = static_cast<int>(place) + 1;
    }
    const Row end = Walked(numbered, rule, steps);
    // With gaps, the streets are two-way and the walk can be retraced.
    const bool has_gaps = std::ranges::count(goal, 0) > 0;
    Row start(goal.size());
    for (size_t place = 0; place < goal.size(); ++place) {
      if (has_gaps && end[place] != 0) start[place] = goal[end[place] - 1];
      if (!has_gaps) start[end[place] - 1] = goal[place];
    }
    return start;
  }

 private:
  std::mt19937 random_{14};
  int solved_ = 0;
  int unsolvable_ = 0;
};

TEST_F(PermutesTest, AnyCyclesWithRepeatedLabelsAndNoInverses) {
  for (int round = 0; round < 100 && !HasFailure(); ++round) {
    const int size = 1 + Below(7);
    std::vector<Row> moves(Below(4));
    for (Row& move : moves) move = Rearranged(RandomCycle(size), RandomCycle(size));
    CheckSmall(Permuting(moves), RandomLabels(size, round % 2 == 0 ? 1 : -1000));
  }
  ExpectBothOutcomesFromTheTables();
}

// Each piece has two faces, in the places 2i and 2i + 1, and may be turned over as it moves.
TEST_F(PermutesTest, PiecesThatMoveTogether) {
  for (int round = 0; round < 60 && !HasFailure(); ++round) {
    const int pieces = 2 + Below(4);
    std::vector<Row> moves(1 + Below(3));
    for (Row& move : moves) {
      for (const int source : RandomCycle(pieces)) {
        const int flip = Below(3) == 0 ? 1 : 0;
        move.push_back(2 * source + flip);
        move.push_back(2 * source + 1 - flip);
      }
    }
    CheckSmall(Permuting(moves), RandomLabels(2 * pieces));
  }
  ExpectBothOutcomesFromTheTables();
}

TEST_F(PermutesTest, AnyMovesThatDependOnWhereOneLabelIs) {
  for (int round = 0; round < 300 && !HasFailure(); ++round) {
    const int size = 2 + Below(5);
    std::vector<Rule> by_place;
    for (int place = 0; place < size; ++place) {
      std::vector<Row> moves(round % 4 == 0 ? Below(3) : 2);
      for (Row& move : moves) move = RandomCycle(size);
      by_place.push_back(Permuting(moves));
    }
    const Rule rule = [=](const Row& state) {
      const auto watched = std::ranges::find(state, 0);
      return watched == state.end() ? std::vector<Row>() : by_place[watched - state.begin()](state);
    };
    Row start = RandomLabels(size);
    start[Below(size)] = 0;
    CheckSmall(rule, start);
  }
  ExpectBothOutcomesFromTheTables();
}

TEST_F(PermutesTest, TilesOnAnyBoardWithSeveralGapsAndOneWayStreets) {
  for (int round = 0; round < 80 && !HasFailure(); ++round) {
    const int size = 3 + Below(5);
    Row start = RandomLabels(size);
    for (int gap = Below(2); gap >= 0; --gap) start[Below(size)] = 0;
    CheckSmall(Sliding(RandomStreets(size, /*one_way=*/round % 2 == 0)), start);
  }
  ExpectBothOutcomesFromTheTables();
}

TEST_F(PermutesTest, PancakesOfEverySizeHaveThePublishedDiameters) {
  const std::vector<size_t> diameters = {0, 1, 3, 4, 5, 7, 8, 9, 10};  // OEIS A058986
  for (int size = 1; size <= 9; ++size) {
    const Puzzle stack = {{Permuting(PancakeFlips(size)), Counting(size, 1), Counting(size, 1)}};
    EXPECT_EQ(Layers(stack, "derived-table").size() - 1, diameters[size - 1]);
  }
}

TEST_F(PermutesTest, SpheresForManyPancakes) {
  CheckLarge(Permuting(PancakeFlips(13)), Counting(13, 1), 4);
}

TEST_F(PermutesTest, PatternDatabasesForMovesWithNoInverseAndRepeatedLabels) {
  Row rotation = Counting(16, 0);
  std::rotate(rotation.begin(), rotation.begin() + 1, rotation.end());
  Row cycle = Counting(16, 0);
  std::rotate(cycle.begin(), cycle.begin() + 1, cycle.begin() + 4);
  CheckLarge(Permuting({rotation, cycle}), {1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 9, 9, 9}, 12);
}

TEST_F(PermutesTest, AdditiveDatabasesOnOtherBoards) {
  CheckLarge(Sliding(RandomStreets(13, /*one_way=*/false)), Counting(13, 0), 50);
  CheckLarge(Sliding(RandomStreets(18, /*one_way=*/false)),
             {1, 0, 2, 2, 3, 4, 5, 5, 5, 6, 7, 0, 8, 9, 10, 11, 12, 13}, 16);
}

TEST_F(PermutesTest, AStartOutsideALargeGroupIsUnsolvableAtOnce) {
  std::vector<Row> three_cycles;
  for (int first = 0; first + 3 <= 40; ++first) {
    Row& cycle = three_cycles.emplace_back(Counting(40, 0));
    std::rotate(cycle.begin() + first, cycle.begin() + first + 1, cycle.begin() + first + 3);
  }
  Puzzle puzzle = {{Permuting(three_cycles), Counting(40, 1), Counting(40, 1)}};
  std::swap(puzzle.start[3], puzzle.start[30]);
  EXPECT_LT(Solve(puzzle).expanded, 100);  // A short search comes before the model is known.
  const Found<Puzzle> found = Solve(puzzle);
  EXPECT_EQ(found.steps, kNoPath);
  EXPECT_EQ(found.expanded, 0);
}

TEST_F(PermutesTest, LabelsThatAreNoBytesAreSearchedAsIfThereWereNoTag) {
  CheckSmall(Permuting(PancakeFlips(4)), {70'000, 5, -70'000, 261});
}

TEST_F(PermutesTest, RulesThatBreakTheLawGiveAnErrorOrALegalPath) {
  const Rule honest = Permuting(PancakeFlips(6));
  const std::vector<std::function<void(const Row&, std::vector<Row>&)>> lies = {
      [](const Row& state, std::vector<Row>& next) { next.resize(state[0] == 4 ? 1 : 5); },
      [](const Row& state, std::vector<Row>& next) { std::swap(next[0], next[state[1] % 2]); },
      [](const Row& state, std::vector<Row>& next) { next[3][5] = state[0] == 3 ? 3 : next[3][5]; },
  };
  for (const auto& lie : lies) {
    const Rule rule = [&](const Row& state) {
      std::vector<Row> next = honest(state);
      lie(state, next);
      return next;
    };
    int refused = 0;
    for (int round = 0; round < 40; ++round) {
      const Puzzle puzzle = {{rule, Shuffled(Counting(6, 1)), Counting(6, 1)}};
      try {
        // Solve plays the path through the rules, and would throw another message for a false one.
        EXPECT_NE(Solve(puzzle, "derived-table").steps, kNoPath);
      } catch (const internal::Contradiction& error) {
        EXPECT_THAT(error.what(), ::testing::HasSubstr("they have the tag Permutes, but"));
        ++refused;
      }
    }
    EXPECT_GT(refused, 5);
  }
}

TEST(Permutes, GapsWithDifferentLabelsMustEachGetHome) {
  const Rule slide = [](const Row& state) {
    std::vector<Row> next;
    const auto tile = std::ranges::find(state, 2) - state.begin();
    for (int gap = 0; gap < 3 && tile < 3; ++gap) {
      if (gap == tile) continue;
      Row& slid = next.emplace_back(state);
      std::swap(slid[tile], slid[gap]);
    }
    return next;
  };
  const internal::Tagged<AnyRules, Permutes<0, 1>> puzzle = {{slide, {1, 0, 2}, {0, 1, 2}}};
  EXPECT_TRUE(AllStrategiesFind(puzzle, NaiveSearch(puzzle.start, slide).PathTo(puzzle.goal)));
  EXPECT_EQ(Solve(puzzle).steps, 3);
}

TEST(Permutes, ASearchThatRunsOutOfMemoryWithoutTablesWaitsForThem) {
  Budget budget({.memory = 64 << 10});
  const Puzzle puzzle = {{Permuting(PancakeFlips(9)), {2, 4, 6, 8, 1, 9, 3, 5, 7}, Counting(9, 1)}};
  const SearchResult result = Search(puzzle, "", budget);
  EXPECT_EQ(result.outcome, SearchResult::kSolved);
  EXPECT_STREQ(result.algorithm->name, "derived-table");
}

}  // namespace
}  // namespace puzzled::testing
