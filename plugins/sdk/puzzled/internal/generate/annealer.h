#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "puzzled/internal/generate/sources.h"
#include "puzzled/rules.h"

namespace puzzled::internal {

// What a try has shown of an instance.
struct Difficulty {
  Steps shortfall;    // By how much it is too easy.
  size_t states = 0;  // That it took to find that out, or 0 if they were not counted.
};

// Looks for rolls that make a hard instance, by simulated annealing: it changes a few rolls, and
// keeps the change if the instance is no easier, or now and then if it is. It starts afresh once it
// has gone too long with no gain.
class Annealer {
 public:
  explicit Annealer(Random& random) : random_(random) {}

  // The dice for the next try.
  Source Propose();

  // The next try is to be given up past this many states, if there is a number. Left to itself,
  // the search would drift towards large instances, which are slow to try and seldom harder.
  std::optional<size_t> ProposeMaxStates();

  // Takes that try's rolls. The difficulty is nullopt if it led nowhere.
  void Report(const std::vector<int64_t>& rolls, std::optional<Difficulty> difficulty);

  void Restart() { present_.reset(); }

 private:
  // An instance that is hard enough and still no level shows no way to go.
  bool has_direction() const { return present_ && present_->shortfall > 0; }
  bool Tolerates(Steps loss);

  Random& random_;
  std::vector<int64_t> rolls_;
  std::optional<Difficulty> present_;
  Steps least_shortfall_ = 0;
  int tries_without_gain_ = 0;
};

}  // namespace puzzled::internal
