#include "puzzled/internal/generate/test_cases.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace puzzled::internal {
namespace {

// Gathers distinct cases.
class Collection {
 public:
  Collection(Roller& roller, Budget& budget) : roller_(roller), budget_(budget) {}

  // The instance, if it is valid and new.
  std::optional<Arguments> Add(Source source) {
    std::optional<Arguments> arguments = roller_.Roll(std::move(source));
    const std::optional<std::string> text = arguments ? roller_.Write(*arguments) : std::nullopt;
    if (!text || !texts_.insert(*text).second) return std::nullopt;
    cases.push_back({*text, roller_.dice().rolls});
    return arguments;
  }

  void FillAtRandom(size_t count, Source (*make_source)(Random&), Random& random) {
    constexpr int kMostMisses = 300;
    for (int misses = 0; cases.size() < count && misses < kMostMisses && budget_.Tick();) {
      misses = Add(make_source(random)) ? 0 : misses + 1;
    }
  }

  // False, with none kept, if there are more than `count`.
  bool FillInOrder(size_t count, Odometer odometer) {
    const size_t most_rolls = 16 * count;  // Some make no case, or one that is not new.
    for (size_t rolls = 0; rolls < most_rolls && budget_.Tick(); ++rolls) {
      Add(odometer.source());
      if (cases.size() > count) break;
      if (!odometer.Advance()) return true;
    }
    cases.clear();
    texts_.clear();
    return false;
  }

  std::vector<TestCase> cases;

 private:
  Roller& roller_;
  Budget& budget_;
  std::set<std::string> texts_;
};

// The same rolls but for one, which is nudged or rolled again.
Source Mutating(const std::vector<int64_t>& rolls, Random& random) {
  const size_t changed = random.Below(std::max<size_t>(rolls.size(), 1));
  return [rolls, changed, &random, next = size_t{0}](int64_t min, int64_t max) mutable {
    const size_t index = next++;
    if (index >= rolls.size() || (index == changed && random.Below(2) == 0))
      return random.Between(min, max);
    const __int128_t nudged =
        __int128_t{rolls[index]} + (index == changed ? random.Between(-3, 3) : 0);
    return static_cast<int64_t>(std::clamp<__int128_t>(nudged, min, max));
  };
}

}  // namespace

std::vector<TestCase> RandomCases(Roller& roller, size_t count, Random& random, Budget& budget) {
  Collection collection(roller, budget);
  collection.FillAtRandom(count, OfAnySize, random);
  return std::move(collection.cases);
}

std::vector<TestCase> BoundaryCases(Roller& roller, size_t count, Random& random, Budget& budget) {
  Collection collection(roller, budget);
  if (!collection.FillInOrder(count, Odometer(/*edges_only=*/true))) {
    collection.Add([](int64_t min, int64_t /*max*/) { return min; });
    if (count > 1) collection.Add([](int64_t /*min*/, int64_t max) { return max; });
    collection.FillAtRandom(count, AtEdges, random);
  }
  return std::move(collection.cases);
}

std::vector<TestCase> EveryCase(Roller& roller, size_t count, Budget& budget) {
  Collection collection(roller, budget);
  collection.FillInOrder(count, Odometer());
  return std::move(collection.cases);
}

// Breeds from the hardest so far.
std::vector<TestCase> HardestCases(Roller& roller, size_t count, Random& random, Budget& budget) {
  constexpr size_t kRandomTries = 1000;
  constexpr size_t kMutations = 4000;
  constexpr size_t kParents = 32;
  Collection collection(roller, budget);
  std::multimap<Steps, size_t, std::greater<>> by_steps;  // Places in the collection.
  for (size_t tries = 0; tries < kRandomTries + kMutations + count && budget.Tick(); ++tries) {
    Source source = tries % 2 == 0 ? Uniform(random) : AtEdges(random);
    if (tries >= kRandomTries && !by_steps.empty()) {
      const auto parent = std::next(
          by_steps.begin(), static_cast<int>(random.Below(std::min(by_steps.size(), kParents))));
      source = Mutating(collection.cases[parent->second].rolls, random);
    }
    const std::optional<Arguments> arguments = collection.Add(std::move(source));
    if (!arguments) continue;
    // Among equals the newest comes first, so that the search drifts across a plateau.
    const Steps steps = roller.Solve(*arguments, budget).value_or(kNoPath);
    by_steps.emplace_hint(by_steps.lower_bound(steps), steps, collection.cases.size() - 1);
  }
  std::vector<TestCase> hardest;
  for (const auto& [steps, place] : by_steps) {
    if (hardest.size() < count) hardest.push_back(std::move(collection.cases[place]));
  }
  return hardest;
}

std::vector<TestCase> CaseFromRolls(Roller& roller, std::span<const int64_t> rolls) {
  Budget unlimited;
  Collection collection(roller, unlimited);
  collection.Add(Replaying(rolls));
  return std::move(collection.cases);
}

}  // namespace puzzled::internal
