#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "puzzled/internal/generate/sources.h"
#include "puzzled/rules.h"

namespace puzzled::internal {

// Looks for rolls that make a hard instance, by simulated annealing: it changes a few rolls, and
// keeps the change if the instance is no easier, or now and then if it is. It starts afresh once it
// has gone too long with no gain.
class Annealer {
 public:
  explicit Annealer(Random& random) : random_(random) {}

  // The dice for the next try.
  Source Propose();

  // Takes that try's rolls, and by how much its instance is too easy. Nullopt is for one that
  // leads nowhere.
  void Report(const std::vector<int64_t>& rolls, std::optional<Steps> shortfall);

  void Restart() { shortfall_.reset(); }

 private:
  bool Tolerates(Steps loss);

  Random& random_;
  std::vector<int64_t> rolls_;
  std::optional<Steps> shortfall_;
  Steps least_shortfall_ = 0;
  int tries_without_gain_ = 0;
};

}  // namespace puzzled::internal
