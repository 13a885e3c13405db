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
  Collection(Roller& roller, const WantedCases& wanted, Budget& budget)
      : roller_(roller), wanted_(wanted), budget_(budget) {}

  // False once the cases have come to so much text that more would take too long.
  bool CanGoOn() {
    constexpr size_t kMaxBytes = size_t{12} << 20;
    return bytes_ < kMaxBytes && budget_.Tick();
  }

  // The instance, if it is valid and new.
  std::optional<Arguments> Add(Source source) {
    std::optional<Arguments> arguments = roller_.Roll(std::move(source));
    const std::optional<std::string> text = arguments ? roller_.Write(*arguments) : std::nullopt;
    if (!text) return std::nullopt;
    bytes_ += text->size();
    if (wanted_.avoid.contains(*text) || !texts_.insert(*text).second) return std::nullopt;
    cases.push_back({*text, roller_.dice().rolls});
    return arguments;
  }

  void FillAtRandom(Source (*make_source)(Random&), Random& random) {
    constexpr int kMaxMisses = 300;
    int misses = 0;
    while (cases.size() < wanted_.count && misses < kMaxMisses && CanGoOn()) {
      misses = Add(make_source(random)) ? 0 : misses + 1;
    }
  }

  // False, with none kept, if there are more than are wanted.
  bool FillInOrder(Odometer odometer) {
    const size_t max_rolls = 16 * wanted_.count;  // Some make no case, or one that is not new.
    for (size_t rolls = 0; rolls < max_rolls && CanGoOn(); ++rolls) {
      Add(odometer.source());
      if (cases.size() > wanted_.count) break;
      if (!odometer.Advance()) return true;
    }
    cases.clear();
    texts_.clear();
    bytes_ = 0;
    return false;
  }

  std::vector<TestCase> cases;

 private:
  Roller& roller_;
  const WantedCases& wanted_;
  Budget& budget_;
  std::set<std::string> texts_;
  size_t bytes_ = 0;
};

struct Tries {
  size_t random;
  size_t bred;
};

// Tries random cases, and then breeds from the hardest so far, until `hardness` returns nullopt.
// Returns them all, hardest first.
std::vector<TestCase> Breed(Roller& roller, const WantedCases& wanted,
                            absl::FunctionRef<std::optional<Steps>(const Arguments&)> hardness,
                            Tries max_tries, Random& random, Budget& budget) {
  constexpr size_t kParents = 32;
  Collection collection(roller, wanted, budget);
  std::multimap<Steps, size_t, std::greater<>> ranking;  // Places in the collection.
  for (size_t tries = 0; tries < max_tries.random + max_tries.bred && collection.CanGoOn();
       ++tries) {
    Source source = tries % 2 == 0 ? Uniform(random) : AtEdges(random);
    if (tries >= max_tries.random && !ranking.empty()) {
      const auto parent = std::next(
          ranking.begin(), static_cast<int>(random.Below(std::min(ranking.size(), kParents))));
      source = Mutating(collection.cases[parent->second].rolls, 1, random);
    }
    const std::optional<Arguments> arguments = collection.Add(std::move(source));
    if (!arguments) continue;
    const std::optional<Steps> score = hardness(*arguments);
    if (!score) break;
    // Among equals the newest comes first, so that the search drifts across a plateau.
    ranking.emplace_hint(ranking.lower_bound(*score), *score, collection.cases.size() - 1);
  }
  std::vector<TestCase> ranked;
  ranked.reserve(ranking.size());
  for (const auto& [score, place] : ranking) ranked.push_back(std::move(collection.cases[place]));
  return ranked;
}

// What a contestant's search would expand, up to a ceiling. Our own would not do: it depends on the
// tables that are cached, and often needs no search at all.
Steps CountTextbookExpansions(Instance& instance, Budget& budget) {
  constexpr Steps kCeiling = 200'000;
  const std::unique_ptr<NumberedGraph> graph = instance.NumberStates(budget);
  WaveOfIds search(budget);
  search.Offer(NumberedGraph::kStart, {});
  std::vector<Arc> arcs;
  for (Steps expanded = 0; expanded < kCeiling; ++expanded) {
    const std::optional<StateId> state = search.Take();
    if (!state || graph->IsGoal(*state)) return expanded;
    arcs.clear();
    graph->ListArcs(*state, arcs);
    for (const Arc arc : arcs) search.Offer(arc.to, search.length(*state) + arc.length());
  }
  return kCeiling;
}

}  // namespace

std::vector<TestCase> RandomCases(Roller& roller, const WantedCases& wanted, Random& random,
                                  Budget& budget) {
  Collection collection(roller, wanted, budget);
  collection.FillAtRandom(OfAnySize, random);
  return std::move(collection.cases);
}

std::vector<TestCase> BoundaryCases(Roller& roller, const WantedCases& wanted, Random& random,
                                    Budget& budget) {
  Collection collection(roller, wanted, budget);
  if (collection.FillInOrder(Odometer(Odometer::kEdges))) return std::move(collection.cases);
  if (!collection.FillInOrder(Odometer(Odometer::kEnds))) {
    collection.Add([](int64_t min, int64_t /*max*/) { return min; });
    if (wanted.count > 1) collection.Add([](int64_t /*min*/, int64_t max) { return max; });
  }
  collection.FillAtRandom(AtEdges, random);
  return std::move(collection.cases);
}

std::vector<TestCase> EveryCase(Roller& roller, const WantedCases& wanted, Budget& budget) {
  Collection collection(roller, wanted, budget);
  collection.FillInOrder(Odometer());
  return std::move(collection.cases);
}

std::vector<TestCase> HardestCases(Roller& roller, const WantedCases& wanted, Random& random,
                                   Budget& budget) {
  const size_t count = wanted.count;
  // A search with costs has no tables to speed it up. So it is slow, but its work is the same in
  // every run, and a seed gives the same cases even though that work ends the breeding.
  constexpr uint64_t kMaxExpansionsWithCosts = 20'000'000;
  uint64_t expansions_with_costs = 0;
  const auto length = [&](const Arguments& arguments) -> std::optional<Steps> {
    if (expansions_with_costs > kMaxExpansionsWithCosts) return std::nullopt;
    const uint64_t expanded_before = budget.expanded();
    const Length best = roller.Solve(arguments, budget).length();
    if (budget.proof().weighted) expansions_with_costs += budget.expanded() - expanded_before;
    return best == kNoWay ? kNoPath : best.cost;
  };
  const std::vector<TestCase> longest =
      Breed(roller, wanted, length, {.random = 1000, .bred = 4000 + count}, random, budget);

  constexpr Steps kMaxExpansions = 2'000'000;
  Steps expansions = 0;
  const auto effort = [&](const Arguments& arguments) -> std::optional<Steps> {
    if (expansions > kMaxExpansions) return std::nullopt;
    const std::unique_ptr<Instance> instance = roller.Make(arguments);
    if (instance == nullptr) return std::nullopt;
    const Steps expanded = CountTextbookExpansions(*instance, budget);
    expansions += expanded;
    return expanded;
  };
  const std::vector<TestCase> slowest =
      Breed(roller, wanted, effort, {.random = 200, .bred = 300 + count}, random, budget);

  std::vector<TestCase> hardest;
  std::set<std::string> texts;
  const auto fill = [&](size_t size, const std::vector<TestCase>& from) {
    for (const TestCase& next : from) {
      if (hardest.size() < size && texts.insert(next.text).second) hardest.push_back(next);
    }
  };
  fill((count + 1) / 2, longest);
  fill(count, slowest);
  fill(count, longest);
  return hardest;
}

std::vector<TestCase> CaseFromRolls(Roller& roller, std::span<const int64_t> rolls) {
  Budget unlimited;
  const WantedCases one = {1};
  Collection collection(roller, one, unlimited);
  collection.Add(Replaying(rolls));
  return std::move(collection.cases);
}

}  // namespace puzzled::internal
