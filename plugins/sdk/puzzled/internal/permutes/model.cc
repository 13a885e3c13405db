#include "puzzled/internal/permutes/model.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "common/mutex.h"

namespace puzzled::internal {
namespace {

constexpr uint8_t kNotInGoal = 255;

// For a table of every state.
constexpr double kMaxRankedStates = 1 << 25;

// Each label of `state` becomes the first place where `goal` has it.
Labels Renamed(LabelSpan state, LabelSpan goal) {
  std::array<uint8_t, 256> names;
  names.fill(kNotInGoal);
  for (size_t place = goal.size(); place > 0; --place) names[goal[place - 1]] = place - 1;
  return Apply(names, state);
}

Labels RarestFirst(LabelSpan goal) {
  Labels places = Identity(goal.size());
  const auto count = [&](uint8_t place) { return std::ranges::count(goal, goal[place]); };
  absl::c_stable_sort(places, [&](uint8_t a, uint8_t b) { return count(a) < count(b); });
  return places;
}

std::string DigestOf(const MoveSystem& system, LabelSpan goal) {
  const std::string bytes = system.Serialize().append(goal.begin(), goal.end());
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return absl::StrCat(absl::Hex(hash.high64, absl::kZeroPad16),
                      absl::Hex(hash.low64, absl::kZeroPad16));
}

}  // namespace

// The models of this process, the latest used first.
class ModelCache {
 public:
  static ModelCache& Get() {
    static auto* const kCache = new ModelCache();  // Never destroyed, as other threads may use it.
    return *kCache;
  }

  // The rules are called without the lock, since they may be slow.
  std::shared_ptr<Model> Find(const LabelRules& rules, LabelSpan goal, const Labels& renamed) {
    for (size_t index = 0;; ++index) {
      std::shared_ptr<Model> model = At(index);
      if (model == nullptr) return nullptr;
      if (model->goal_ != renamed || !model->system_.Matches(rules, goal)) continue;
      if (index > 0) PutFirst(model);
      return model;
    }
  }

  void PutFirst(const std::shared_ptr<Model>& model) {
    constexpr size_t kMaxModels = 32;
    constexpr uint64_t kMaxBytes = uint64_t{16} << 20;
    const MutexLock lock(mutex_);
    std::erase(models_, model);
    models_.insert(models_.begin(), model);
    size_t kept = 1;
    uint64_t bytes = 0;
    while (kept < std::min(models_.size(), kMaxModels)) {
      bytes += models_[kept]->bytes_;
      if (bytes > kMaxBytes) break;
      ++kept;
    }
    models_.resize(kept);
  }

 private:
  std::shared_ptr<Model> At(size_t index) {
    const MutexLock lock(mutex_);
    return index < models_.size() ? models_[index] : nullptr;
  }

  Mutex mutex_;
  std::vector<std::shared_ptr<Model>> models_ PUZZLED_GUARDED_BY(mutex_);
};

std::shared_ptr<Model> Model::IfKnown(const LabelRules& rules, LabelSpan goal) {
  return ModelCache::Get().Find(rules, goal, Renamed(goal, goal));
}

std::shared_ptr<Model> Model::For(const LabelRules& rules, LabelSpan goal, Budget& budget) {
  if (auto known = IfKnown(rules, goal)) return known;
  std::optional<MoveSystem> system = MoveSystem::Learn(rules, goal);
  if (!system) return nullptr;
  StabilizerChain group(system->Loops(), RarestFirst(goal), budget);
  if (budget.stopped()) return nullptr;
  auto model = std::make_shared<Model>(*std::move(system), Renamed(goal, goal), std::move(group));
  ModelCache::Get().PutFirst(model);
  return model;
}

Model::Model(MoveSystem system, Labels goal, StabilizerChain group)
    : system_(std::move(system)),
      goal_(std::move(goal)),
      group_(std::move(group)),
      pieces_(group_.generators(), goal_),
      digest_(DigestOf(system_, goal_)),
      max_states_(std::min(std::min(group_.order(), pieces_.CountArrangements()) *
                               static_cast<double>(system_.contexts()),
                           CountOrders(goal_))),
      repeats_labels_(goal_ != Identity(goal_.size())) {}

std::optional<Labels> Model::ColoursOf(LabelSpan state, LabelSpan goal,
                                       MoveSystem::Context context) const {
  Labels renamed = Renamed(state, goal);
  if (!repeats_labels_) {
    std::bitset<256> present;
    for (const uint8_t label : renamed) present.set(label);
    if (present[kNotInGoal] || present.count() != renamed.size()) return std::nullopt;
    return renamed;
  }
  // The group, and so its pieces, are those of the first context.
  const Permutation& transport = system_.transport(context);
  const std::optional<Labels> colours = pieces_.ColoursOf(Apply(renamed, Inverse(transport)));
  if (!colours) return std::nullopt;
  return Apply(*colours, transport);
}

Solvability Model::SolvabilityOf(LabelSpan colours, MoveSystem::Context context) const {
  return group_.SolvabilityOf(Apply(colours, Inverse(system_.transport(context))),
                              pieces_.goal_colours());
}

bool Model::suits_one_table() const { return max_states_ <= kMaxRankedStates; }

bool Model::suits_spheres() const {
  constexpr size_t kMaxSphereMoves = 512;  // Symmetries are found from all the pairs.
  return !suits_one_table() && system_.contexts() == 1 && system_.reversible() &&
         system_.moves(0).size() <= kMaxSphereMoves;
}

const Ranking* Model::ranking(Budget& budget) {
  constexpr uint64_t kMaxBytes = uint64_t{16} << 20;
  if (!suits_one_table()) return nullptr;
  return ranking_.Get(budget, [&] {
    std::optional<Ranking> ranking = RankAllStates(system_, pieces_, kMaxBytes, budget);
    if (ranking) bytes_ += ranking->bytes();
    return ranking;
  });
}

const MovePruning* Model::pruning(Budget& budget) {
  return pruning_.Get(budget, [&] { return std::optional(MovePruning(system_)); });
}

const SlideBoard* Model::slide_board(Budget& budget) {
  return slide_board_.Get(budget,
                          [&] { return SlideBoard::Find(system_, pieces_.goal_colours()); });
}

const SlideGroups* Model::slide_groups(size_t tier, Budget& budget) {
  const SlideBoard* const board = slide_board(budget);
  if (board == nullptr) return nullptr;
  constexpr size_t kIndexBits = 24;
  const size_t largest_group = kIndexBits / board->place_bits() - tier;
  return slide_groups_[tier].Get(budget,
                                 [&] { return std::optional(SlideGroups(*board, largest_group)); });
}

const std::vector<Ranking>* Model::patterns(size_t tier, Budget& budget) {
  const uint64_t max_entries = uint64_t{1} << (25 - 4 * tier);
  return patterns_[tier].Get(budget, [&]() -> std::optional<std::vector<Ranking>> {
    std::vector<Ranking> rankings = RankPatterns(system_, pieces_, max_entries, budget);
    if (rankings.empty()) return std::nullopt;
    for (const Ranking& ranking : rankings) bytes_ += ranking.bytes();
    return rankings;
  });
}

const Phases* Model::phases(size_t chain, Budget& budget) {
  return phases_[chain].Get(budget, [&]() -> std::optional<Phases> {
    Phases phases(system_, digest_, chain, budget);
    if (!phases.is_complete()) return std::nullopt;
    return phases;
  });
}

const SphereTables* Model::sphere_tables(Budget& budget) {
  constexpr uint64_t kBytesOfSmallSpheres = 1 << 20;
  return sphere_tables_.Get(budget, [&] {
    const auto spheres = std::make_shared<const Spheres>(system_, pieces_, budget);
    bytes_ += spheres->hash().bytes() + kBytesOfSmallSpheres;
    return std::optional(SphereTables(spheres, digest_, max_states_));
  });
}

}  // namespace puzzled::internal
