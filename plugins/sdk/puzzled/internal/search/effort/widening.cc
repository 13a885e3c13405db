#include "puzzled/internal/search/effort/widening.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "puzzled/internal/budget/portion.h"

namespace puzzled::internal {

// It ends with the widest beam that the time is enough for.
std::optional<size_t> Widening::NextWidth(Time until) const {
  constexpr double kGrowth = 4;
  // A wider beam is slower for each state, as it misses the cache.
  constexpr double kMargin = 0.75;
  const std::chrono::duration<double> left = until - budget_.elapsed();
  const double room = kMargin * left / std::max(time_, Time(1));
  if (!is_worth_it_ || room < 1) return std::nullopt;
  const bool is_last = room < (was_stopped_ ? kGrowth : kGrowth * kGrowth);
  const double growth = is_last ? room : kGrowth;
  const size_t width =
      std::min(static_cast<size_t>(growth * static_cast<double>(width_)), max_width_);
  return width != width_ && width > 0 ? std::optional(width) : std::nullopt;
}

std::optional<Solution> Widening::Run(size_t width, Time until,
                                      absl::FunctionRef<QuickResult()> beam) {
  const Time begin = budget_.elapsed();
  QuickResult result;
  const Budget::Stop stop = RunUntil(budget_, until, [&] { result = beam(); });
  was_stopped_ = stop == Budget::Stop::kTime;
  if (!was_stopped_) {
    width_ = width;
    time_ = budget_.elapsed() - begin;
  }
  is_worth_it_ = result.was_cut || was_stopped_;
  if (stop == Budget::Stop::kMemory) {
    max_width_ = width / 2;
    ReturnFreeMemory();
  }
  if (result.found && !has_solved_) StartAgain();
  has_solved_ = has_solved_ || result.found;
  return std::move(result.found);
}

}  // namespace puzzled::internal
