#include "puzzled/internal/search/plan.h"

#include <algorithm>
#include <cmath>

namespace puzzled::internal {
namespace {

using Algorithms = absl::InlinedVector<const Algorithm*, 8>;

constexpr uint64_t kMaxRivalry = 1 << 22;

class Planner {
 public:
  Planner(AlgorithmSpan algorithms, const Profile& profile)
      : algorithms_(algorithms),
        profile_(profile),
        searches_(Suitable(Algorithm::kSearch, profile)) {}

  Plan Make() && {
    const bool needs_tables =
        !profile_.weighted || profile_.has_own_tables || profile_.IsSteeredBySteps();
    if (profile_.model_cost > 0) {
      AddLookUps(SetUp::kNone, /*only_saves_set_up=*/true);
      AddSearchWithoutTag(SetUp::kNone, profile_.model_cost);
    }
    if (needs_tables && (profile_.has_own_tables || profile_.derives)) AddStagesWithoutTables();
    AddLastStages(needs_tables ? SetUp::kTables : SetUp::kModel);
    plan_.main = searches_[0];
    return std::move(plan_);
  }

 private:
  // In order of preference. There is always a search.
  Algorithms Suitable(Algorithm::Role role, const Profile& profile) const {
    Algorithms suitable;
    for (const Algorithm* algorithm : algorithms_) {
      const bool suits =
          algorithm->role == role && algorithm->applies(profile) && algorithm->suits(profile);
      if (suits) suitable.push_back(algorithm);
    }
    return suitable;
  }

  // With a bound, a search declines because of the instance alone. Without one it may be for want
  // of memory or tables, so what stands in must find the same path.
  const Algorithm* StandIn() const {
    const auto found = std::find_if(
        searches_.begin() + 1, searches_.end(),
        [&](const Algorithm* next) { return profile_.has_bound || next->keeps_move_order; });
    return found != searches_.end() ? *found : nullptr;
  }

  // Whether the path is the same with the puzzle's own tables and without.
  bool CanDoWithoutTables(const Algorithm* algorithm) const {
    return algorithm == nullptr || algorithm->keeps_move_order || !profile_.has_own_tables;
  }

  void AddLookUps(SetUp needs, bool only_saves_set_up) {
    for (const Algorithm* look_up : Suitable(Algorithm::kLookUp, profile_)) {
      plan_.stages.push_back({look_up, needs, kNoAllowance, nullptr, only_saves_set_up});
    }
  }

  // A short search, as it would be with nothing derived.
  void AddSearchWithoutTag(SetUp needs, uint64_t allowance) {
    Profile plain = profile_;
    plain.derives = false;
    plain.has_step_bound = false;
    for (const Algorithm* search : Suitable(Algorithm::kSearch, plain)) {
      if (search->setup_cost(plain) > 0 || !CanDoWithoutTables(search)) continue;
      const bool finds_the_same = search->keeps_move_order && searches_[0]->keeps_move_order &&
                                  (StandIn() == nullptr || StandIn()->keeps_move_order);
      plan_.stages.push_back({search, needs, allowance, nullptr, finds_the_same});
      return;
    }
  }

  // An easy instance does not wait for tables.
  void AddStagesWithoutTables() {
    constexpr uint64_t kShortSearch = 10'000;
    const Algorithm* const main = searches_[0];
    AddLookUps(SetUp::kModel, /*only_saves_set_up=*/true);
    if (main->keeps_move_order) {
      const Algorithm* const stand_in = CanDoWithoutTables(StandIn()) ? StandIn() : nullptr;
      plan_.stages.push_back({main, SetUp::kModel, Stage::kTableCost, stand_in, true});
    } else if (profile_.derives) {
      AddSearchWithoutTag(SetUp::kModel, kShortSearch);
    }
  }

  // IDA* tries every order of the moves. So where most orders lead to the same few states, as when
  // like labels change places, it is hopeless, and the search without the tag goes first. That
  // shows at once: a few expansions get as deep as they would take very many to get in a tree.
  void AddSearchOfNarrowGraph(SetUp needs) {
    constexpr uint64_t kAudition = 64;
    constexpr double kManyInATree = 1 << 18;
    constexpr uint32_t kMinMoves = 6;
    if (!searches_[0]->deepens || profile_.has_bound || profile_.first_moves < kMinMoves) return;
    const Profile blind = {.searchable_backwards = profile_.searchable_backwards};
    const double depth = std::log(kManyInATree) / std::log(profile_.first_moves);
    plan_.stages.push_back({.algorithm = Suitable(Algorithm::kSearch, blind)[0],
                            .needs = needs,
                            .allowance = kMaxRivalry,
                            .audition = kAudition,
                            .audition_bound = static_cast<Steps>(depth) + 2});
  }

  // A loose bound, or IDA* where many paths meet, can be far worse than no guidance at all. Only a
  // trial tells: the search that it has displaced takes over if that proves more.
  void AddRival(SetUp needs) {
    const Algorithm* const main = searches_[0];
    const bool is_guided = profile_.has_bound || profile_.IsSteeredBySteps();
    const bool may_meet = is_guided && profile_.searchable_backwards && !profile_.has_strong_guide;
    if (!main->deepens && (main->keeps_move_order || !may_meet)) return;

    // Which of the two finishes may depend on the cache. If so, they must find the same path.
    const bool keeps_order = main->deepens && (profile_.has_own_tables || profile_.derives);
    const Profile blind = {.searchable_backwards = profile_.searchable_backwards && !keeps_order,
                           .weighted = profile_.weighted};
    const Algorithm* const rival = Suitable(Algorithm::kSearch, blind)[0];
    if (rival == main) return;
    const uint64_t audition = main->deepens ? 16'384 : 2048;
    const uint64_t start = main->deepens ? audition * Stage::kDeepeningSpeed : audition;
    plan_.stages.push_back({main, needs, start, StandIn()});
    plan_.stages.push_back(
        {.algorithm = rival, .needs = needs, .allowance = kMaxRivalry, .audition = audition});
  }

  void AddLastStages(SetUp needs) {
    AddLookUps(needs, /*only_saves_set_up=*/false);
    if (const uint64_t cost = searches_[0]->setup_cost(profile_); cost > 0) {
      const auto is_ready = [&](const Algorithm* next) { return next->setup_cost(profile_) == 0; };
      plan_.stages.push_back({*std::ranges::find_if(searches_, is_ready), needs, cost});
    }
    AddSearchOfNarrowGraph(needs);
    AddRival(needs);
    plan_.stages.push_back({searches_[0], needs, kNoAllowance, StandIn()});
    for (const Algorithm* fallback : Suitable(Algorithm::kFallback, profile_)) {
      plan_.stages.push_back({fallback, needs});
    }
  }

  const AlgorithmSpan algorithms_;
  const Profile& profile_;
  const Algorithms searches_;
  Plan plan_ = {};
};

}  // namespace

Plan MakePlan(AlgorithmSpan algorithms, const Profile& profile) {
  return Planner(algorithms, profile).Make();
}

const Algorithm* FindAlgorithm(AlgorithmSpan algorithms, absl::string_view name) {
  for (const Algorithm* algorithm : algorithms) {
    if (name == algorithm->name) return algorithm;
  }
  return nullptr;
}

}  // namespace puzzled::internal
