#include "puzzled/internal/search/exact_search.h"

#include <atomic>
#include <utility>

#include "puzzled/internal/search/plan.h"

namespace puzzled::internal {
namespace {

// Once easy instances add up to a hard one, the tables are fetched in the background.
std::atomic<uint64_t> expanded_without_tables = 0;

class PlanRunner {
 public:
  PlanRunner(SearchProblem& problem, const SearchOptions& options, Budget& budget)
      : problem_(problem), options_(options), budget_(budget) {
    budget.BeginSearch({options.at_least, options.at_most, profile_.weighted});
  }

  SearchResult RunForced(const Algorithm& algorithm) {
    if (!algorithm.applies(profile_)) {
      return {.outcome = SearchResult::kInapplicable, .algorithm = &algorithm};
    }
    if (algorithm.reads_tables && !problem_.LoadTables(LoadMode::kWait, budget_).complete()) {
      budget_.Halt(Budget::Stop::kMemory);
    }
    return budget_.stopped() ? GaveUp(algorithm) : RunAlgorithm(algorithm);
  }

  SearchResult RunChosen() {
    const Plan plan = MakePlan(problem_.algorithms(), profile_);
    const bool fetches = expanded_without_tables >= kUsualTableCost;
    Load(fetches ? LoadMode::kFetch : LoadMode::kIfReady);
    SearchResult result = GaveUp(*plan.main);
    for (const Stage& stage : plan.stages) {
      if (stage.only_saves_set_up && status_.done > stage.needs) continue;
      if (stage.algorithm->role == Algorithm::kFallback) {
        if (options_.shares_memory || !RecoverMemory()) break;
      }
      SetUpFor(stage, *plan.main);
      // If memory ran out before a search began, a leaner algorithm would not help.
      if (budget_.stopped() && stage.algorithm->role != Algorithm::kLookUp) {
        return GaveUp(*plan.main);
      }
      result = RunStage(stage);
      const bool is_at_limit = budget_.stopped() && budget_.stop() != Budget::Stop::kMemory;
      if (result.proved() || (is_at_limit && result.outcome == SearchResult::kGaveUp)) break;
    }
    return result;
  }

 private:
  static SearchResult GaveUp(const Algorithm& algorithm) { return {.algorithm = &algorithm}; }

  void Load(LoadMode mode) {
    if (!profile_.has_own_tables && !profile_.derives) return;
    status_ = problem_.LoadTables(mode, budget_);
    if (status_.complete() && mode != LoadMode::kIfReady) expanded_without_tables = 0;
  }

  void SetUpFor(const Stage& stage, const Algorithm& main) {
    if (stage.needs <= status_.done || stage.needs <= tried_ || budget_.stopped()) return;
    tried_ = stage.needs;
    if (std::exchange(has_searched_, false)) {
      ReturnFreeMemory();
      budget_.memory().StopWatchingHeap();  // What is derived is no call's memory.
    }
    Load(stage.needs == SetUp::kModel ? LoadMode::kDerive : LoadMode::kWait);
    // If there is no room for tables, the search goes on without, unless that may change its path.
    const bool lacks_tables = stage.needs == SetUp::kTables && !status_.complete();
    if (lacks_tables && profile_.has_own_tables && !main.keeps_move_order) {
      budget_.Halt(Budget::Stop::kMemory);
    }
  }

  // False unless memory is what has run out.
  bool RecoverMemory() {
    if (budget_.stop() != Budget::Stop::kMemory) return false;
    ReturnFreeMemory();
    budget_.Resume();
    return true;
  }

  SearchResult RunStage(const Stage& stage) {
    if (stage.algorithm->role == Algorithm::kLookUp) return RunAlgorithm(*stage.algorithm);
    const uint64_t allowance =
        stage.allowance == Stage::kTableCost ? status_.table_cost : stage.allowance;
    const uint64_t expanded_before = budget_.expanded();
    SearchResult result;
    if (stage.audition == 0 || ProvesMore(stage, result)) result = RunFor(allowance, stage);
    has_searched_ = true;
    if (stage.only_saves_set_up) expanded_without_tables += budget_.expanded() - expanded_before;
    // Another search that has only a share of the memory will have all of it the next time.
    const bool may_go_on = stage.only_saves_set_up || !options_.shares_memory;
    if (allowance != kNoAllowance && !result.proved() && may_go_on) RecoverMemory();
    return result;
  }

  SearchResult RunFor(uint64_t allowance, const Stage& stage) {
    // The wait for tables must not depend on how long a round is.
    const bool pauses =
        stage.algorithm->deepens && !stage.only_saves_set_up && allowance != kNoAllowance;
    SearchResult result =
        pauses ? RunRounds(allowance, *stage.algorithm) : RunWithin(allowance, *stage.algorithm);
    if (result.outcome != SearchResult::kInapplicable || stage.stand_in == nullptr) return result;
    return RunWithin(pauses ? allowance / Stage::kDeepeningSpeed : allowance, *stage.stand_in);
  }

  SearchResult RunWithin(uint64_t allowance, const Algorithm& algorithm) {
    SearchResult result;
    RunWithAllowance(budget_, allowance, [&] { result = RunAlgorithm(algorithm); });
    return result;
  }

  // Only the first round may be cut short. It starts from what others have proved, so it may be
  // vast.
  SearchResult RunRounds(uint64_t allowance, const Algorithm& algorithm) {
    SearchResult result;
    const auto run = [&] { result = RunAlgorithm(algorithm); };
    const auto run_one_round = [&] { RunWholeRounds(budget_, 0, run); };
    if (RunWithAllowance(budget_, allowance, run_one_round) || !MayGoOn(result)) return result;
    RunWholeRounds(budget_, allowance, run);
    return result;
  }

  // Runs the stage's audition, which may give the result.
  bool ProvesMore(const Stage& stage, SearchResult& result) {
    if (stage.audition_bound == 0) {
      result = RunWithin(stage.audition, *stage.algorithm);
      return MayGoOn(result) && leader_ == stage.algorithm;
    }
    Proof proof = budget_.proof();
    budget_.BeginSearch({0, proof.upper_bound, proof.weighted});
    const Algorithm* const leader = leader_;
    result = RunWithin(stage.audition, *stage.algorithm);
    const Steps own_bound = budget_.proof().lower_bound;
    if (own_bound <= proof.lower_bound) leader_ = leader;
    proof.Raise(own_bound);
    budget_.BeginSearch(proof);
    return MayGoOn(result) && own_bound >= stage.audition_bound;
  }

  bool MayGoOn(const SearchResult& result) const {
    return result.outcome == SearchResult::kGaveUp && !budget_.stopped();
  }

  SearchResult RunAlgorithm(const Algorithm& algorithm) {
    const bool counts_moves_only = profile_.weighted && algorithm.role == Algorithm::kLookUp;
    const Steps proved_before = budget_.proof().lower_bound;
    SearchResult result = TryToMeasure(algorithm);
    if (result.outcome == SearchResult::kInapplicable) {
      const Steps path_limit =
          counts_moves_only ? kPathNotWanted : options_.PathLimitFor(algorithm);
      result = problem_.Run(algorithm, path_limit, budget_);
    }
    if (budget_.proof().lower_bound > proved_before) leader_ = &algorithm;
    HeedCosts(counts_moves_only, result);
    result.algorithm = &algorithm;
    return result;
  }

  // It is kInapplicable if that is not wanted, or cannot be done. It may take more memory than a
  // search does.
  SearchResult TryToMeasure(const Algorithm& algorithm) {
    if (options_.move_distances == nullptr) return {SearchResult::kInapplicable};
    options_.move_distances->clear();
    SearchResult result = problem_.MeasureMoves(algorithm, *options_.move_distances, budget_);
    if (result.outcome == SearchResult::kGaveUp && RecoverMemory()) {
      return {SearchResult::kInapplicable};
    }
    return result;
  }

  SearchProblem& problem_;
  const SearchOptions& options_;
  Budget& budget_;
  const Profile profile_ = problem_.profile();
  SetUpStatus status_;
  SetUp tried_ = SetUp::kNone;
  bool has_searched_ = false;          // Since the last set-up.
  const Algorithm* leader_ = nullptr;  // The one that has proved the highest lower bound.
};

}  // namespace

SearchResult SearchExactly(SearchProblem& problem, const SearchOptions& options, Budget& budget) {
  PlanRunner runner(problem, options, budget);
  SearchResult result =
      options.forced != nullptr ? runner.RunForced(*options.forced) : runner.RunChosen();
  if (budget.stop() != Budget::Stop::kProved) return result;
  budget.Resume();
  return {
      .outcome = SearchResult::kSolved, .steps = options.at_most, .algorithm = result.algorithm};
}

}  // namespace puzzled::internal
