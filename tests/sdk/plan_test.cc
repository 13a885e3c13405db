#include "puzzled/internal/search/plan.h"

#include "gtest/gtest.h"
#include "puzzled/internal/search/algorithms.h"

namespace puzzled::internal {
namespace {

// The plan for a puzzle that can use these algorithms, and hashed-bfs.
template <typename... Algorithms>
std::string PlanFor(const Profile& profile) {
  std::vector<const Algorithm*> algorithms;
  ForEachAlgorithm([&]<typename A>(A /*algorithm*/) {
    if ((std::same_as<A, HashedBfs> || ... || std::same_as<A, Algorithms>)) {
      algorithms.push_back(&A::kAlgorithm);
    }
  });
  const Plan plan = MakePlan(algorithms, profile);
  std::string text;
  if (plan.probe != nullptr) {
    absl::StrAppend(&text, plan.probe->name, " for ", plan.probe_expansions, ", then ");
  }
  absl::StrAppend(&text, plan.search->name);
  if (plan.expansions_without_tables > 0) absl::StrAppend(&text, ", at first without tables");
  if (plan.if_declined != nullptr) absl::StrAppend(&text, "; or else ", plan.if_declined->name);
  if (plan.if_out_of_memory != nullptr) {
    absl::StrAppend(&text, "; out of memory, ", plan.if_out_of_memory->name);
  }
  return text;
}

TEST(Plan, PlainRulesAreHashed) {
  EXPECT_EQ(PlanFor<>({}), "hashed-bfs");
  EXPECT_EQ(PlanFor<Shortcut>({}), "hashed-bfs");
  EXPECT_EQ(PlanFor<BidirectionalBfs>({.searchable_backwards = true}), "bidirectional-bfs");
}

TEST(Plan, ASmallSpaceIsSweptWhateverElseIsKnown) {
  EXPECT_EQ((PlanFor<ArrayBfs, AStar, DenseBfs>({.ranks = 1 << 16})),
            "array-bfs; or else hashed-bfs");
  EXPECT_EQ((PlanFor<ArrayBfs, AStar, DenseBfs>({.ranks = (1 << 16) + 1})), "a-star");
}

TEST(Plan, BitArraysWaitForAShortSearch) {
  EXPECT_EQ(PlanFor<DenseBfs>({.ranks = 1 << 20}), "hashed-bfs for 1024, then dense-bfs");
  EXPECT_EQ(PlanFor<DenseBfs>({.ranks = uint64_t{1} << 31}), "hashed-bfs");

  Profile profile = {.ranks = 1 << 20, .searchable_backwards = true};
  EXPECT_EQ((PlanFor<DenseBfs, BidirectionalBfs>(profile)), "bidirectional-bfs");
  profile.has_rank_moves = true;
  EXPECT_EQ((PlanFor<DenseBfs, BidirectionalBfs>(profile)),
            "bidirectional-bfs for 1024, then dense-bfs");
}

TEST(Plan, TablesArePutOffOnlyWhereThePathDoesNotDependOnThem) {
  EXPECT_EQ((PlanFor<IdaStar, AStar>({.has_tables = true})), "ida-star, at first without tables");
  EXPECT_EQ(PlanFor<AStar>({.has_tables = true}), "a-star");
}

TEST(Plan, ASearchWithABoundGoesOnWhenMemoryRunsOut) {
  EXPECT_EQ((PlanFor<AStar, DepthFirst>({})), "a-star; out of memory, depth-first");
}

TEST(Plan, CostsAreForDijkstraAlone) {
  const auto plan = PlanFor<Shortcut, BidirectionalDijkstra, Dijkstra, ArrayBfs, AStar, DepthFirst>;
  EXPECT_EQ(plan({.ranks = 100}), "array-bfs; or else hashed-bfs; out of memory, depth-first");
  EXPECT_EQ(plan({.weighted = true}), "bidirectional-dijkstra");
  EXPECT_EQ(plan({.ranks = 100, .weighted = true}), "dijkstra");
  EXPECT_EQ(plan({.has_bound = true, .weighted = true}), "dijkstra");
}

TEST(Plan, WhatStandsInForADerivedSearchFindsTheSamePath) {
  EXPECT_EQ((PlanFor<DerivedTable, DerivedIdaStar, AStar, BidirectionalBfs>({.has_tables = true})),
            "derived-ida-star, at first without tables; or else bidirectional-bfs");
}

}  // namespace
}  // namespace puzzled::internal
