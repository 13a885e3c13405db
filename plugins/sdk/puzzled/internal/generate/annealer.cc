#include "puzzled/internal/generate/annealer.h"

namespace puzzled::internal {

Source Annealer::Propose() {
  constexpr int64_t kMostChanged = 4;
  // An instance that is hard enough and still no level shows no way to go.
  if (shortfall_.value_or(0) == 0) return Uniform(random_);
  return Mutating(rolls_, random_.Between(1, kMostChanged), random_);
}

void Annealer::Report(const std::vector<int64_t>& rolls, std::optional<Steps> shortfall) {
  constexpr int kMostTriesWithoutGain = 4000;
  ++tries_without_gain_;
  if (shortfall && (shortfall_.value_or(0) == 0 || *shortfall < least_shortfall_)) {
    least_shortfall_ = *shortfall;
    tries_without_gain_ = 0;
  }
  if (shortfall && (tries_without_gain_ == 0 || Tolerates(*shortfall - *shortfall_))) {
    rolls_ = rolls;
    shortfall_ = shortfall;
  }
  if (tries_without_gain_ > kMostTriesWithoutGain) Restart();
}

// Each step that is lost halves the chance. Whole numbers keep it the same on every machine.
bool Annealer::Tolerates(Steps loss) {
  constexpr Steps kGreatestLoss = 30;
  return loss <= 0 || (loss <= kGreatestLoss && random_.Below(size_t{1} << loss) == 0);
}

}  // namespace puzzled::internal
