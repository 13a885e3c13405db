#include "puzzled/internal/search/best_effort.h"

#include <algorithm>
#include <chrono>
#include <limits>

#include "puzzled/internal/search/exact_search.h"
#include "puzzled/internal/search/plan.h"

namespace puzzled::internal {
namespace {

class EffortSchedule {
 public:
  EffortSchedule(SearchProblem& problem, const SearchOptions& options, Budget& budget)
      : problem_(problem), effort_(*options.best_effort), options_(options), budget_(budget) {
    options_.best_effort = nullptr;
  }

  SearchResult Run() {
    // Most instances are easy, and need no beam.
    constexpr Time kQuickTry = std::chrono::milliseconds(10);
    const bool has_other_ways = problem_.profile().MayGuide() || effort_.first_answer != nullptr;
    if (RunExactSearch(has_other_ways ? std::min(kQuickTry, whole_ / 20) : whole_)) return result_;
    if (effort_.first_answer != nullptr) Offer(effort_.first_answer());
    if (problem_.profile().MayGuide() && !problem_.HasGuide(budget_)) {
      if (RunExactSearch(whole_ / 4)) return result_;
      AwaitTables();
    }
    if (problem_.HasGuide(budget_)) {
      const Time half = After(0.5);
      FindFirstSolution();
      // The search may have to start again from nothing, so it is interrupted only for a beam.
      if (RunExactSearch(worth_widening_ ? half : whole_)) return result_;
      Improve();
    }
    if (RunExactSearch(whole_)) return result_;
    if (IsBestProved()) return SolvedByBeam();
    budget_.Halt(stop_);
    return result_;
  }

 private:
  using Time = Budget::Clock::duration;
  static constexpr size_t kGrowth = 4;

  bool HasTime(Time until) const { return !budget_.stopped() && budget_.elapsed() < until; }

  // When that part of the time that is left will have passed.
  Time After(double part) const {
    const Time now = std::min(budget_.elapsed(), whole_);
    return now + std::chrono::duration_cast<Time>((whole_ - now) * part);
  }

  // Where there are costs, a bound does not show that no solution has fewer moves.
  bool IsBestProved() const {
    return effort_.best && !budget_.proof().weighted &&
           budget_.proof().lower_bound >= effort_.best->length.cost;
  }

  // Runs the sound search, from what it has proved so far. Returns whether that is the end.
  bool RunExactSearch(Time until) {
    if (stop_ == Budget::Stop::kMemory) return false;
    stop_ = RunUntil(budget_, until, [&] {
      result_ = SearchExactly(problem_, options_, budget_);
      options_.at_least = budget_.proof().lower_bound;
    });
    ReturnFreeMemory();
    return result_.outcome != SearchResult::kGaveUp || budget_.stopped();
  }

  void AwaitTables() {
    RunUntil(budget_, After(0.75), [&] { problem_.LoadTables(LoadMode::kWait, budget_); });
  }

  // With narrow beams, so that the proof does not wait long for them.
  void FindFirstSolution() {
    constexpr size_t kWidest = 1024;
    const Time last_start = After(0.1);
    const Time end = After(0.2);
    while (worth_widening_ && HasTime(last_start) && kGrowth * width_ <= max_width_) {
      if (effort_.best && width_ >= kWidest) return;
      RunBeam(kGrowth * width_, end);
    }
  }

  // Ends with the widest beam that the rest of the time is enough for.
  void Improve() {
    using Seconds = std::chrono::duration<double>;
    // A wider beam is slower for each state, as it misses the cache.
    constexpr double kMargin = 0.75;
    while (worth_widening_ && !IsBestProved() && HasTime(whole_)) {
      const Seconds left = std::max(whole_ - budget_.elapsed(), Time());
      const double room = kMargin * left / std::max(beam_time_, Time(1));
      const double growth = room < 4 * kGrowth ? room : kGrowth;
      const size_t width =
          std::min(static_cast<size_t>(growth * static_cast<double>(width_)), max_width_);
      if (width == 0 || width == width_) return;
      RunBeam(width, whole_);
    }
  }

  void RunBeam(size_t width, Time until) {
    const Time begin = budget_.elapsed();
    // The first answer may be far too long, so the surest way of solving still has its turn.
    const Steps ceiling = has_beam_solved_ ? effort_.best->length.cost : kDeadEnd;
    QuickResult beam;
    const Budget::Stop stop =
        RunUntil(budget_, until, [&] { beam = problem_.SolveQuickly(width, ceiling, budget_); });
    width_ = width;
    beam_time_ = budget_.elapsed() - begin;
    worth_widening_ = beam.was_cut || stop == Budget::Stop::kTime;
    if (stop == Budget::Stop::kMemory) {
      max_width_ = width / 2;
      ReturnFreeMemory();
    }
    has_beam_solved_ = has_beam_solved_ || beam.found;
    Offer(std::move(beam.found));
  }

  void Offer(std::optional<Solution> solution) {
    if (!solution || (effort_.best && solution->length >= effort_.best->length)) return;
    effort_.best = std::move(solution);
    budget_.RunUncharged([&] { effort_.on_better(*effort_.best); });
  }

  SearchResult SolvedByBeam() {
    SearchResult result = {SearchResult::kSolved, effort_.best->length.steps};
    if (result.steps <= options_.max_path_steps) result.path = effort_.best->path;
    result.algorithm = result_.algorithm;
    return result;
  }

  SearchProblem& problem_;
  BestEffort& effort_;
  SearchOptions options_;
  Budget& budget_;
  const Time whole_ = budget_.limits().time.value_or(std::chrono::years(100));
  SearchResult result_ = {.algorithm = MakePlan(problem_.algorithms(), problem_.profile()).main};
  Budget::Stop stop_ = Budget::Stop::kTime;  // Of the sound search.
  size_t width_ = 4;                         // Of the last beam, as is the time.
  Time beam_time_ = std::chrono::microseconds(100);
  size_t max_width_ = std::numeric_limits<uint32_t>::max();
  bool worth_widening_ = true;
  bool has_beam_solved_ = false;
};

}  // namespace

SearchResult SearchWithBestEffort(SearchProblem& problem, const SearchOptions& options,
                                  Budget& budget) {
  if (budget.stopped()) return SearchExactly(problem, {.forced = options.forced}, budget);
  budget.BeginSearch({options.at_least, options.at_most, problem.profile().weighted});
  return EffortSchedule(problem, options, budget).Run();
}

}  // namespace puzzled::internal
