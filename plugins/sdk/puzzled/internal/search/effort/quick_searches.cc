#include "puzzled/internal/search/effort/quick_searches.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "puzzled/internal/budget/portion.h"
#include "puzzled/internal/search/effort/feature_search.h"
#include "puzzled/internal/search/effort/shortening.h"
#include "puzzled/internal/search/effort/varied_beam.h"

namespace puzzled::internal {

void QuickSearches::Offer(std::optional<Solution> solution) {
  if (!solution || (effort_.best && solution->length >= effort_.best->length)) return;
  if (solution->length.cost == kDeadEnd) return;  // It has overflowed.
  if (!effort_.best) varied_.StartAgain();
  effort_.best = std::move(solution);
  is_shortening_spent_ = false;
  budget_.RunUncharged([&] { effort_.on_better(*effort_.best); });
}

// A beam goes by one measure at a time, so it makes little of several.
void QuickSearches::FindAny(Time until) {
  const Profile profile = problem_.profile();
  if (profile.measures > 1) {
    RunFeatureSearch(PartWayTo(until, 0.85));
    if (!effort_.best) RunBeamsByBound(PartWayTo(until, 0.5));
    if (!effort_.best) RunVariedBeams(until);
    return;
  }
  RunBeamsByBound(PartWayTo(until, profile.measures == 0 ? 0.8 : 0.4));
  if (!effort_.best) RunFeatureSearch(PartWayTo(until, profile.measures == 0 ? 0.3 : 0.05));
  if (!effort_.best) RunVariedBeams(until);
}

// A beam that has not found a solution is unlikely to find a better one.
void QuickSearches::Improve(Time until) {
  const bool is_guided = problem_.profile().measures > 0;
  const bool goes_by_bound = by_bound_.has_solved() || (!is_guided && problem_.HasGuide(budget_));
  ShortenBest(PartWayTo(until, goes_by_bound ? 0.02 : 0.25));
  if (goes_by_bound && !is_guided) {
    RunBeamsByBound(until);
  } else {
    RunBeamsByBound(PartWayTo(until, goes_by_bound ? 0.5 : 0.1));
    RunVariedBeams(PartWayTo(until, varied_.has_solved() ? 0.75 : 0.2));
  }
  ShortenBest(until);
}

bool QuickSearches::IsBestProved() const {
  return effort_.best && !budget_.proof().weighted &&
         budget_.proof().lower_bound >= effort_.best->length.cost;
}

bool QuickSearches::HasTime(Time until) const {
  return !budget_.stopped() && budget_.elapsed() < until && !IsBestProved();
}

QuickSearches::Time QuickSearches::PartWayTo(Time until, double part) const {
  const Time now = std::min(budget_.elapsed(), until);
  return now + std::chrono::duration_cast<Time>((until - now) * part);
}

void QuickSearches::RunBeamsByBound(Time until) {
  const bool had_none = !effort_.best;
  if (!HasTime(until) || !problem_.HasGuide(budget_)) return;
  while (HasTime(until) && !(had_none && effort_.best)) {
    const std::optional<size_t> width = by_bound_.NextWidth(until);
    if (!width) return;
    // Another kind of answer may be far too long, so the surest way of solving still has its turn.
    const Steps ceiling = by_bound_.has_solved() ? effort_.best->length.cost : kDeadEnd;
    budget_.BeginSearch(budget_.proof());
    Offer(by_bound_.Run(*width, until,
                        [&] { return problem_.SolveQuickly(*width, ceiling, budget_); }));
  }
}

void QuickSearches::RunVariedBeams(Time until) {
  const bool had_none = !effort_.best;
  while (HasTime(until) && !(had_none && effort_.best)) {
    const std::optional<size_t> width = varied_.NextWidth(until);
    if (!width) return;
    const Steps ceiling = effort_.best ? effort_.best->length.cost : kDeadEnd;
    Offer(varied_.Run(*width, until, [&] {
      return RunVariedBeam(*problem_.MakeGuidedGraph(budget_), *width, ceiling, varied_rounds_,
                           budget_);
    }));
    ++varied_rounds_;
  }
}

void QuickSearches::RunFeatureSearch(Time until) {
  if (are_features_spent_ || !HasTime(until)) return;
  QuickResult result;
  const Budget::Stop stop = RunUntil(budget_, until, [&] {
    result = SearchByFeatures(*problem_.MakeGuidedGraph(budget_), budget_);
  });
  are_features_spent_ = stop != Budget::Stop::kTime;
  ReturnFreeMemory();
  Offer(std::move(result.found));
}

void QuickSearches::ShortenBest(Time until) {
  // The first gains come thick and fast, and each report sends the whole path.
  constexpr Time kBetweenReports = std::chrono::milliseconds(200);
  if (is_shortening_spent_) return;
  Solution best = *effort_.best;
  Time last_report = budget_.elapsed();
  bool is_spent = false;
  while (!is_spent && HasTime(until)) {
    QuickResult result;
    const Budget::Stop stop = RunUntil(budget_, until, [&] {
      result = Shorten(*problem_.MakeGuidedGraph(budget_), best, expansions_to_shorten_, budget_);
    });
    is_spent = !result.found && stop != Budget::Stop::kTime;
    if (!result.found) break;
    best = *std::move(result.found);
    expansions_to_shorten_ /= 2;
    if (budget_.elapsed() - last_report < kBetweenReports) continue;
    Offer(best);
    last_report = budget_.elapsed();
  }
  ReturnFreeMemory();
  Offer(std::move(best));
  is_shortening_spent_ = is_spent;
}

}  // namespace puzzled::internal
