#include "puzzled/internal/search/effort/best_effort.h"

#include <algorithm>
#include <chrono>

#include "puzzled/internal/search/effort/quick_searches.h"
#include "puzzled/internal/search/exact_search.h"
#include "puzzled/internal/search/plan.h"

namespace puzzled::internal {
namespace {

using std::chrono_literals::operator""ms;

// Shares the time between the exact search and the quick ones. The exact search starts from nothing
// each time, so its tries grow fast, and only the last is long.
class EffortSchedule {
 public:
  EffortSchedule(SearchProblem& problem, const SearchOptions& options, Budget& budget)
      : problem_(problem), effort_(*options.best_effort), options_(options), budget_(budget) {
    options_.best_effort = nullptr;
  }

  SearchResult Run() {
    if (!RunShortTries() && !RunLongTry()) {
      if (!effort_.best) quick_.FindAny(whole_);
      if (effort_.best) quick_.Improve(whole_);
      if (!quick_.IsBestProved()) RunExactSearch(whole_);
    }
    if (result_.outcome != SearchResult::kGaveUp || budget_.stopped()) return result_;
    if (quick_.IsBestProved()) return SolvedByBest();
    budget_.Halt(stop_);
    return result_;
  }

 private:
  using Time = Budget::Clock::duration;

  Time In(Time span) const { return std::min(budget_.elapsed() + span, whole_); }

  // When that part of the time that is left will have passed.
  Time After(double part) const { return quick_.PartWayTo(whole_, part); }

  // Most instances are easy, either to prove or to answer. Returns whether that is the end.
  bool RunShortTries() {
    constexpr int kGrowth = 6;
    const Time longest = whole_ / 20;
    Time span = std::min<Time>(10ms, longest);
    if (RunExactSearch(In(span))) return true;
    if (effort_.first_answer != nullptr) quick_.Offer(effort_.first_answer());
    if (problem_.profile().MayGuide() && !problem_.HasGuide(budget_)) {
      if (!effort_.best) quick_.FindAny(In(2 * span));
      if (RunExactSearch(whole_ / 4)) return true;
      RunUntil(budget_, After(0.75), [&] { problem_.LoadTables(LoadMode::kWait, budget_); });
    }
    while (!effort_.best && !budget_.stopped()) {
      quick_.FindAny(In(3 * span));
      if (effort_.best || span > longest / kGrowth) break;
      span *= kGrowth;
      if (RunExactSearch(In(span))) return true;
    }
    // Whoever waits for the first answer should soon have a fair one.
    if (effort_.best) quick_.Improve(std::min(In(std::max<Time>(3 * span, 200ms)), After(0.1)));
    return budget_.stopped();
  }

  bool RunLongTry() { return RunExactSearch(After(ShareOfExactSearch())); }

  // It is worth more if it seems near its end, or if the others have nothing to go by.
  double ShareOfExactSearch() {
    // It will wait for the tables, which the beams need even more.
    if (!problem_.LoadTables(LoadMode::kIfReady, budget_).complete()) return 0.45;
    const Profile profile = problem_.profile();
    if (!profile.MayGuide() && profile.measures == 0) return effort_.best ? 0.6 : 0.8;
    if (!effort_.best) return 0.15;
    const double proved = static_cast<double>(budget_.proof().lower_bound + 1) /
                          (static_cast<double>(effort_.best->length.cost) + 1);
    return std::clamp(0.6 * proved * proved, 0.1, 0.5);
  }

  // Runs the exact search, from what it has proved so far. Returns whether that is the end.
  bool RunExactSearch(Time until) {
    if (stop_ == Budget::Stop::kMemory) return budget_.stopped();
    stop_ = RunUntil(budget_, until, [&] {
      result_ = SearchExactly(problem_, options_, budget_);
      options_.at_least = budget_.proof().lower_bound;
    });
    ReturnFreeMemory();
    return result_.outcome != SearchResult::kGaveUp || budget_.stopped();
  }

  SearchResult SolvedByBest() {
    SearchResult result = {SearchResult::kSolved, effort_.best->length.steps};
    if (result.steps <= options_.max_path_steps) result.path = effort_.best->path;
    result.algorithm = result_.algorithm;
    return result;
  }

  SearchProblem& problem_;
  BestEffort& effort_;
  SearchOptions options_;
  Budget& budget_;
  QuickSearches quick_{problem_, effort_, budget_};
  const Time whole_ = budget_.limits().time.value_or(std::chrono::years(100));
  SearchResult result_ = {.algorithm = MakePlan(problem_.algorithms(), problem_.profile()).main};
  Budget::Stop stop_ = Budget::Stop::kTime;  // Of the exact search.
};

}  // namespace

SearchResult SearchWithBestEffort(SearchProblem& problem, const SearchOptions& options,
                                  Budget& budget) {
  if (budget.stopped()) return SearchExactly(problem, {.forced = options.forced}, budget);
  budget.BeginSearch({options.at_least, options.at_most, problem.profile().weighted});
  return EffortSchedule(problem, options, budget).Run();
}

}  // namespace puzzled::internal
