#include "puzzled/internal/generate/annealer.h"

#include <algorithm>

// The constants were tuned on Rush Hour. Whole numbers keep the search the same on every machine.

namespace puzzled::internal {

Source Annealer::Propose() {
  constexpr int64_t kMaxChanged = 4;
  if (!has_direction()) return Uniform(random_);
  return Mutating(rolls_, random_.Between(1, kMaxChanged), random_);
}

// An instance that is n times as large gets one chance in n.
std::optional<size_t> Annealer::ProposeMaxStates() {
  constexpr size_t kSmall = 200;
  constexpr int64_t kGreatestGrowth = 64;
  if (!has_direction() || present_->states == 0) return std::nullopt;
  return std::max(present_->states, kSmall) * kGreatestGrowth / random_.Between(1, kGreatestGrowth);
}

void Annealer::Report(const std::vector<int64_t>& rolls, std::optional<Difficulty> difficulty) {
  constexpr int kMaxTriesWithoutGain = 6000;
  const bool is_gain = difficulty && (!has_direction() || difficulty->shortfall < least_shortfall_);
  if (is_gain) least_shortfall_ = difficulty->shortfall;
  if (is_gain || (difficulty && Tolerates(difficulty->shortfall - present_->shortfall))) {
    rolls_ = rolls;
    present_ = difficulty;
  }
  tries_without_gain_ = is_gain ? 0 : tries_without_gain_ + 1;
  if (tries_without_gain_ > kMaxTriesWithoutGain) Restart();
}

// Each step that is lost leaves two thirds of the chance.
bool Annealer::Tolerates(Steps loss) {
  for (; loss > 0; --loss) {
    if (random_.Below(3) == 0) return false;
  }
  return true;
}

}  // namespace puzzled::internal
