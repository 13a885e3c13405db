#include "puzzled/internal/search/plan.h"

#include <algorithm>
#include <atomic>

#include "puzzled/internal/budget/set_up_guard.h"
#include "puzzled/internal/search/best_effort.h"

namespace puzzled::internal {
namespace {

// The expansions of an instance that is too easy to wait for tables.
constexpr uint64_t kEasyExpansions = 500'000;

// Once easy instances add up to a hard one, the tables are fetched in the background.
std::atomic<uint64_t> expanded_without_tables = 0;

class PlanRunner {
 public:
  PlanRunner(SearchProblem& problem, const SearchOptions& options, Budget& budget)
      : problem_(problem), options_(options), budget_(budget) {}

  SearchResult RunForced(const Algorithm& algorithm) {
    if (budget_.weighted() && !algorithm.heeds_costs) {
      return {.outcome = SearchResult::kInapplicable, .algorithm = &algorithm};
    }
    if (algorithm.reads_tables && !problem_.LoadTables(LoadMode::kWait, budget_)) {
      budget_.Halt(Budget::Stop::kMemory);
    }
    return budget_.stopped() ? GaveUp(algorithm) : RunOne(algorithm);
  }

  SearchResult RunChosen() {
    const Profile profile = problem_.profile();
    const Plan plan = MakePlan(problem_.algorithms(), profile);
    if (!profile.has_tables) return Follow(plan);

    const bool fetch = expanded_without_tables >= kEasyExpansions;
    const bool ready = problem_.LoadTables(fetch ? LoadMode::kFetch : LoadMode::kIfReady, budget_);
    const bool needs_tables = plan.expansions_without_tables == 0;
    if (!ready && !needs_tables) {
      const bool had_room = !budget_.stopped();
      const uint64_t expanded_before = budget_.expanded();
      budget_.Allow(plan.expansions_without_tables);
      SearchResult result = Follow(plan);
      expanded_without_tables += budget_.expanded() - expanded_before;
      const bool is_hard = budget_.EndAllowance();
      const bool lacks_room =
          had_room && !result.proved() && budget_.stop() == Budget::Stop::kMemory;
      if (!is_hard && !lacks_room) return result;
      ReturnFreeMemory();
      budget_.StopWatchingHeap();  // What the tables need is no call's memory.
      budget_.Resume();
    }
    if (!ready && !problem_.LoadTables(LoadMode::kWait, budget_)) {
      // If there is no room for them, the search goes on without, where it may.
      if (needs_tables) budget_.Halt(Budget::Stop::kMemory);
      if (budget_.stopped()) return GaveUp(*plan.search);
    }
    expanded_without_tables = 0;
    return Follow(plan);
  }

 private:
  static SearchResult GaveUp(const Algorithm& algorithm) { return {.algorithm = &algorithm}; }

  SearchResult RunOne(const Algorithm& algorithm) {
    std::optional<SearchResult> result = TryToMeasure(algorithm);
    const bool counts_moves_only = budget_.weighted() && !algorithm.heeds_costs;
    if (!result) {
      const Steps path_limit =
          counts_moves_only ? kPathNotWanted : options_.PathLimitFor(algorithm);
      result = problem_.Run(algorithm, path_limit, budget_);
    }
    HeedCosts(counts_moves_only, *result);
    result->algorithm = &algorithm;
    return *std::move(result);
  }

  // Nullopt if that is not wanted, or cannot be done. It may take more memory than a search does.
  std::optional<SearchResult> TryToMeasure(const Algorithm& algorithm) {
    if (options_.move_distances == nullptr) return std::nullopt;
    options_.move_distances->clear();
    std::optional<SearchResult> result =
        problem_.Measure(algorithm, *options_.move_distances, budget_);
    if (!result || result->proved() || budget_.stop() != Budget::Stop::kMemory) return result;
    ReturnFreeMemory();
    budget_.Resume();
    return std::nullopt;
  }

  SearchResult Follow(const Plan& plan) {
    for (const Algorithm* algorithm : problem_.algorithms()) {
      if (!algorithm->looks_up) continue;
      SearchResult known = RunOne(*algorithm);
      if (known.outcome != SearchResult::kInapplicable) return known;
    }
    // If memory ran out before the search began, a leaner algorithm would not help.
    if (budget_.stopped()) return GaveUp(*plan.search);
    if (plan.probe != nullptr) {
      budget_.Allow(plan.probe_expansions);
      SearchResult near = RunOne(*plan.probe);
      if (!budget_.EndAllowance()) return near;
    }
    SearchResult result = RunOne(*plan.search);
    if (result.outcome == SearchResult::kInapplicable) result = RunOne(*plan.if_declined);
    if (result.proved() || budget_.stop() != Budget::Stop::kMemory ||
        plan.if_out_of_memory == nullptr || options_.shares_memory) {
      return result;
    }
    ReturnFreeMemory();
    budget_.Resume();
    return RunOne(*plan.if_out_of_memory);
  }

  SearchProblem& problem_;
  const SearchOptions& options_;
  Budget& budget_;
};

}  // namespace

Plan MakePlan(AlgorithmSpan algorithms, const Profile& profile) {
  const auto suits = [&](const Algorithm* algorithm) {
    return !algorithm->looks_up && algorithm->heeds_costs == profile.weighted &&
           algorithm->suits(profile);
  };
  const auto first = std::find_if(algorithms.begin(), algorithms.end(), suits);
  Plan plan = {.search = *first};
  if (plan.search->setup_cost != nullptr) plan.probe_expansions = plan.search->setup_cost(profile);
  if (plan.probe_expansions > 0) plan.probe = *std::find_if(first + 1, algorithms.end(), suits);
  for (const Algorithm* algorithm : std::span(first + 1, algorithms.end())) {
    if (algorithm->fits_any_memory && !profile.weighted) plan.if_out_of_memory = algorithm;
    const bool stands_in =
        plan.search->may_decline && suits(algorithm) && algorithm->keeps_move_order;
    if (stands_in && plan.if_declined == nullptr) plan.if_declined = algorithm;
  }
  if (profile.has_tables && plan.search->keeps_move_order) {
    plan.expansions_without_tables = kEasyExpansions;
  }
  return plan;
}

const Algorithm* FindAlgorithm(AlgorithmSpan algorithms, absl::string_view name) {
  for (const Algorithm* algorithm : algorithms) {
    if (name == algorithm->name) return algorithm;
  }
  return nullptr;
}

SearchResult SearchExactly(SearchProblem& problem, const SearchOptions& options, Budget& budget) {
  budget.BeginSearch(options.at_least, options.at_most, problem.profile().weighted);
  PlanRunner runner(problem, options, budget);
  SearchResult result =
      options.forced != nullptr ? runner.RunForced(*options.forced) : runner.RunChosen();
  if (budget.stop() != Budget::Stop::kProved) return result;
  budget.Resume();
  return {
      .outcome = SearchResult::kSolved, .steps = options.at_most, .algorithm = result.algorithm};
}

SearchResult Search(SearchProblem& problem, const SearchOptions& options, Budget& budget) {
  const auto search = options.best_effort != nullptr ? SearchWithBestEffort : SearchExactly;
  SearchResult result;
  if (SetUpGuard(budget).Run([&] { result = search(problem, options, budget); })) return result;
  return {.algorithm = MakePlan(problem.algorithms(), problem.profile()).search};
}

}  // namespace puzzled::internal
