#pragma once

#include <cstdint>
#include <optional>

#include "puzzled/internal/search/effort/widening.h"
#include "puzzled/internal/search/search_problem.h"

namespace puzzled::internal {

// Shares time among the searches that find solutions but prove nothing, by how well each suits the
// puzzle. It reports to the effort, and refers to all that it is given.
class QuickSearches {
 public:
  using Time = Budget::Clock::duration;

  QuickSearches(SearchProblem& problem, BestEffort& effort, Budget& budget)
      : problem_(problem), effort_(effort), budget_(budget) {}

  // It keeps the solution if it is the best yet.
  void Offer(std::optional<Solution> solution);

  // Ends as soon as there is a solution.
  void FindAny(Time until);

  // There is a solution. It may end sooner, if no search can make use of the time.
  void Improve(Time until);

  // Where there are costs, a bound does not show that no solution has fewer moves.
  bool IsBestProved() const;

  // The time by which that part of what is left before `until` will have passed.
  Time PartWayTo(Time until, double part) const;

 private:
  bool HasTime(Time until) const;

  // Each of these runs one kind of search until then, or until it has found the first solution.
  void RunBeamsByBound(Time until);
  void RunVariedBeams(Time until);
  void RunFeatureSearch(Time until);
  void ShortenBest(Time until);

  SearchProblem& problem_;
  BestEffort& effort_;
  Budget& budget_;
  Widening by_bound_{budget_};
  Widening varied_{budget_};
  uint64_t varied_rounds_ = 0;
  bool are_features_spent_ = false;
  uint64_t expansions_to_shorten_ = 0;
  bool is_shortening_spent_ = false;  // On the best solution.
};

}  // namespace puzzled::internal
