#include "puzzled/internal/search/plan.h"

#include "absl/strings/str_join.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "puzzled/internal/solver/algorithms.h"

namespace puzzled::internal {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::string Describe(const Stage& stage) {
  std::string text = stage.algorithm->name;
  if (stage.stand_in != nullptr) absl::StrAppend(&text, " or else ", stage.stand_in->name);
  if (stage.allowance == Stage::kTableCost) {
    text += " for the tables' cost";
  } else if (stage.allowance != kNoAllowance) {
    absl::StrAppend(&text, " for ", stage.allowance);
  }
  if (stage.audition > 0) text += " if it proves more";
  return text + (stage.only_saves_set_up ? " unless set up" : "");
}

// The plan for a puzzle that can use these algorithms, and hashed-bfs.
template <typename... Algorithms>
std::string PlanFor(const Profile& profile) {
  std::vector<const Algorithm*> algorithms;
  ForEachAlgorithm([&]<typename A>(A /*algorithm*/) {
    if ((std::same_as<A, HashedBfs> || ... || std::same_as<A, Algorithms>)) {
      algorithms.push_back(&A::kAlgorithm);
    }
  });
  std::vector<std::string> stages;
  for (const Stage& stage : MakePlan(algorithms, profile).stages) stages.push_back(Describe(stage));
  return absl::StrJoin(stages, "; ");
}

TEST(Plan, PlainRulesAreHashed) {
  EXPECT_EQ(PlanFor<>({}), "hashed-bfs");
  EXPECT_EQ(PlanFor<Shortcut>({}), "shortcut; hashed-bfs");
  EXPECT_EQ(PlanFor<BidirectionalBfs>({.searchable_backwards = true}),
            "bidirectional-bfs or else hashed-bfs");
}

TEST(Plan, ASmallSpaceIsSweptWhateverElseIsKnown) {
  const auto plan = PlanFor<ArrayBfs, AStar, DenseBfs>;
  EXPECT_EQ(plan({.ranks = 1 << 16, .has_bound = true}), "array-bfs or else a-star");
  EXPECT_EQ(plan({.ranks = (1 << 16) + 1, .has_bound = true}), "a-star or else dense-bfs");
}

TEST(Plan, BitArraysWaitForAShortSearch) {
  EXPECT_EQ(PlanFor<DenseBfs>({.ranks = 1 << 20}),
            "hashed-bfs for 1024; dense-bfs or else hashed-bfs");
  EXPECT_EQ(PlanFor<DenseBfs>({.ranks = uint64_t{1} << 31}), "hashed-bfs");

  const auto plan = PlanFor<DenseBfs, BidirectionalBfs>;
  Profile profile = {.ranks = 1 << 20, .searchable_backwards = true};
  EXPECT_EQ(plan(profile), "bidirectional-bfs or else hashed-bfs");
  profile.has_rank_moves = true;
  EXPECT_EQ(plan(profile), "bidirectional-bfs for 1024; dense-bfs or else bidirectional-bfs");
}

TEST(Plan, TablesArePutOffOnlyWhereThePathDoesNotDependOnThem) {
  const auto plan = PlanFor<IdaStar, AStar>;
  EXPECT_EQ(plan({.has_bound = true, .has_walker = true, .has_own_tables = true}),
            "ida-star for the tables' cost unless set up; "
            "ida-star or else a-star for 2097152; hashed-bfs for 4194304 if it proves more; "
            "ida-star or else a-star");
  EXPECT_EQ(plan({.has_bound = true, .has_own_tables = true}), "a-star or else hashed-bfs");
}

TEST(Plan, ASearchWithABoundGoesOnWhenMemoryRunsOut) {
  const auto plan = PlanFor<AStar, Dijkstra, DepthFirst>;
  EXPECT_EQ(plan({.has_bound = true}), "a-star or else hashed-bfs; depth-first");
  EXPECT_EQ(plan({.has_bound = true, .weighted = true}), "dijkstra; depth-first");
}

TEST(Plan, CostsAreForBestFirstSearches) {
  const auto plan = PlanFor<BidirectionalDijkstra, Dijkstra, ArrayBfs, AStar>;
  EXPECT_EQ(plan({.ranks = 100}), "array-bfs or else hashed-bfs");
  EXPECT_EQ(plan({.ranks = 100, .weighted = true}), "dijkstra");
  Profile profile = {.searchable_backwards = true, .weighted = true, .has_step_bound = true};
  EXPECT_EQ(plan(profile), "bidirectional-dijkstra");
  profile.has_min_cost = true;
  EXPECT_EQ(plan(profile),
            "a-star for 2048; bidirectional-dijkstra for 4194304 if it proves more; a-star");
}

TEST(Plan, AGuidedSearchHasARival) {
  const auto plan = PlanFor<IdaStar, AStar, BidirectionalBfs>;
  Profile profile = {.searchable_backwards = true, .has_bound = true};
  const std::string rival = "bidirectional-bfs for 4194304 if it proves more";
  EXPECT_THAT(plan(profile), HasSubstr(rival));
  profile.has_strong_guide = true;
  EXPECT_THAT(plan(profile), Not(HasSubstr(rival)));
  profile.has_walker = true;
  EXPECT_THAT(plan(profile), HasSubstr(rival));
  // That one would make the path depend on whether the tables are cached.
  profile.has_own_tables = true;
  EXPECT_THAT(plan(profile), HasSubstr("hashed-bfs for 4194304 if it proves more"));
}

TEST(Plan, AShortSearchComesBeforeTheModel) {
  const auto plan = PlanFor<DerivedIdaStar, AStar>;
  EXPECT_EQ(plan({.derives = true, .model_cost = 50}),
            "hashed-bfs for 50 unless set up; "
            "derived-ida-star or else hashed-bfs for the tables' cost unless set up; "
            "derived-ida-star or else hashed-bfs for 2097152; "
            "hashed-bfs for 4194304 if it proves more; derived-ida-star or else hashed-bfs");
  // This one finds another path, so it runs whatever is cached.
  EXPECT_EQ(plan({.has_bound = true, .derives = true, .model_cost = 50}),
            "a-star for 50; derived-ida-star or else a-star for the tables' cost unless set up; "
            "derived-ida-star or else a-star for 2097152; "
            "hashed-bfs for 4194304 if it proves more; derived-ida-star or else a-star");
}

}  // namespace
}  // namespace puzzled::internal
