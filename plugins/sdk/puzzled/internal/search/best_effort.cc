#include "puzzled/internal/search/best_effort.h"

#include <algorithm>
#include <chrono>
#include <limits>

namespace puzzled::internal {
namespace {

class EffortSchedule {
 public:
  EffortSchedule(SearchProblem& problem, const SearchOptions& options, Budget& budget)
      : problem_(problem), effort_(*options.best_effort), options_(options), budget_(budget) {
    options_.best_effort = nullptr;
  }

  SearchResult Run() {
    // Most instances are easy, and need no beam. Otherwise the first ones are narrow, so that the
    // proof does not wait long for them.
    constexpr Time kQuickTry = std::chrono::milliseconds(10);
    constexpr size_t kWidestAtFirst = 1024;
    if (Prove(std::min(kQuickTry, whole_ / 20))) return result_;
    while (worth_widening_ && HasTime(whole_ / 10) && kGrowth * width_ <= most_width_) {
      if (effort_.best && width_ >= kWidestAtFirst) break;
      RunBeam(kGrowth * width_, whole_ / 5);
    }
    if (Prove(whole_ / 2)) return result_;
    worth_widening_ |= !effort_.best;  // The search may have loaded tables that can guide a beam.
    Improve();
    if (stop_ == Budget::Stop::kTime && Prove(whole_)) return result_;
    if (IsBestProved()) return SolvedByBeam();
    budget_.Halt(stop_);
    return result_;
  }

 private:
  using Time = Budget::Clock::duration;
  static constexpr size_t kGrowth = 4;

  bool HasTime(Time until) const { return !budget_.stopped() && budget_.elapsed() < until; }

  // Where there are costs, a bound does not show that no solution has fewer moves.
  bool IsBestProved() const {
    return effort_.best && !budget_.weighted() &&
           budget_.lower_bound() >= effort_.best->length.cost;
  }

  // Runs the sound search, from what it has proved so far. Returns whether that is the end.
  bool Prove(Time until) {
    if (stop_ == Budget::Stop::kMemory) return false;
    // The search may have to start again from nothing, so it is interrupted only for a beam.
    if (!problem_.profile().may_guide || (effort_.best && !worth_widening_)) until = whole_;
    stop_ = budget_.RunUntil(until, [&] {
      result_ = Search(problem_, options_, budget_);
      options_.at_least = budget_.lower_bound();
    });
    ReturnFreeMemory();
    return result_.outcome != SearchResult::kGaveUp || budget_.stopped();
  }

  // Ends with the widest beam that the rest of the time is enough for.
  void Improve() {
    constexpr double kMargin =
        0.75;  // A wider beam is slower for each state, as it misses the cache.
    while (worth_widening_ && !IsBestProved() && HasTime(whole_)) {
      const double times_the_last = kMargin *
                                    static_cast<double>((whole_ - budget_.elapsed()).count()) /
                                    static_cast<double>(std::max(beam_time_, Time(1)).count());
      const double growth = times_the_last < 4 * kGrowth ? times_the_last : kGrowth;
      const size_t width =
          std::min(static_cast<size_t>(growth * static_cast<double>(width_)), most_width_);
      if (width == 0 || width == width_) return;
      RunBeam(width, whole_);
    }
  }

  void RunBeam(size_t width, Time until) {
    const Time begin = budget_.elapsed();
    const Steps ceiling = effort_.best ? effort_.best->length.cost : kDeadEnd;
    BeamResult beam;
    const Budget::Stop stop =
        budget_.RunUntil(until, [&] { beam = problem_.RunBeam(width, ceiling, budget_); });
    width_ = width;
    beam_time_ = budget_.elapsed() - begin;
    worth_widening_ = beam.was_cut || stop == Budget::Stop::kTime;
    if (stop == Budget::Stop::kMemory) {
      most_width_ = width / 2;
      ReturnFreeMemory();
    }
    if (!beam.found) return;
    effort_.best = std::move(beam.found);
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
  SearchResult result_ = {.algorithm = MakePlan(problem_.algorithms(), problem_.profile()).search};
  Budget::Stop stop_ = Budget::Stop::kTime;  // Of the sound search.
  size_t width_ = 4;                         // Of the last beam, as is the time.
  Time beam_time_ = {};
  size_t most_width_ = std::numeric_limits<uint32_t>::max();
  bool worth_widening_ = true;
};

}  // namespace

SearchResult SearchWithBestEffort(SearchProblem& problem, const SearchOptions& options,
                                  Budget& budget) {
  if (budget.stopped()) return Search(problem, {.forced = options.forced}, budget);
  return EffortSchedule(problem, options, budget).Run();
}

}  // namespace puzzled::internal
