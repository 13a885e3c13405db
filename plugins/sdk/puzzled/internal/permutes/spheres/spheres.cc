#include "puzzled/internal/permutes/spheres/spheres.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "puzzled/internal/budget/team.h"
#include "puzzled/internal/permutes/spheres/bloom_filter.h"

namespace puzzled::internal {
namespace {

// From the number of sequences that end at each node, to the same for one move more.
std::vector<double> Lengthen(const MovePruning& pruning, const std::vector<double>& counts) {
  std::vector<double> longer(counts.size());
  for (MovePruning::Node node = 0; node < counts.size(); ++node) {
    for (const MovePruning::Branch branch : pruning.branches(node)) {
      longer[branch.next] += counts[node];
    }
  }
  return longer;
}

double Total(const std::vector<double>& counts) {
  return std::accumulate(counts.begin(), counts.end(), 0.0);
}

}  // namespace

// One thread's part of a Fill. It enters each batch of hashes only after working out the next, so
// that their words have arrived from memory by then.
class Spheres::Filler {
 public:
  Filler(const Spheres& spheres, BloomFilter<uint64_t> filter, BuildStatus& status)
      : spheres_(spheres),
        filter_(filter),
        status_(status),
        fresh_(spheres.moves_.size()),
        waiting_(spheres.moves_.size()) {}

  // Enters what lies that many moves beyond the state.
  void Follow(LabelSpan colours, std::span<const MovePruning::Branch> branches, int moves) {
    if (moves > 1) {
      for (const MovePruning::Branch branch : branches) {
        Follow(Apply(colours, spheres_.moves_[branch.move]),
               spheres_.pruning_.branches(branch.next), moves - 1);
      }
      return;
    }
    spheres_.hash_.HashAfter(colours, branches, fresh_.data());
    for (const uint64_t hash : std::span(fresh_).first(branches.size())) filter_.Prefetch(hash);
    EnterWaiting();
    std::swap(fresh_, waiting_);
    waiting_count_ = branches.size();
  }

  void Flush() {
    EnterWaiting();
    status_.states += std::exchange(entered_, 0);
  }

 private:
  void EnterWaiting() {
    for (const uint64_t hash : std::span(waiting_).first(waiting_count_)) filter_.Insert(hash);
    entered_ += std::exchange(waiting_count_, 0);
  }

  const Spheres& spheres_;
  const BloomFilter<uint64_t> filter_;
  BuildStatus& status_;
  std::vector<uint64_t> fresh_;
  std::vector<uint64_t> waiting_;
  size_t waiting_count_ = 0;
  uint64_t entered_ = 0;
};

Spheres::Spheres(const MoveSystem& system, const Pieces& pieces, Budget& budget)
    : moves_(system.Permutations(0)),
      goal_(pieces.goal_colours()),
      pruning_(system),
      symmetries_(FindSymmetries(moves_, goal_, ClassHash::kLanes, budget)),
      hash_(moves_, pieces, symmetries_),
      near_(goal_.size()) {
  for (const Symmetry& symmetry : symmetries_) image_sources_.push_back(Inverse(symmetry.places));
  FindLayers(budget);
  CountAll();
}

Labels Spheres::LeastImage(LabelSpan colours) const {
  Labels least(colours.begin(), colours.end());
  for (size_t index = 1; index < symmetries_.size(); ++index) {
    const auto image_at = [&](size_t place) {
      return symmetries_[index].colours[colours[image_sources_[index][place]]];
    };
    size_t place = 0;
    while (place < least.size() && image_at(place) == least[place]) ++place;
    if (place == least.size() || image_at(place) > least[place]) continue;
    for (; place < least.size(); ++place) least[place] = image_at(place);
  }
  return least;
}

// Lists the first layers in full. It stops at one that is so large that few of its states are
// symmetric, since from there on one state of each class can stand for the class.
void Spheres::FindLayers(Budget& budget) {
  constexpr size_t kEnoughStates = 256;
  constexpr size_t kMaxSpokes = 50'000;
  near_.Add(goal_);
  layer_starts_ = {0, 1};
  bool growing = true;
  while (growing) {
    const uint32_t begin = layer_starts_[layer_starts_.size() - 2];
    const uint32_t end = layer_starts_.back();
    const size_t states = end - begin;
    growing = states > 0 && states < kEnoughStates && layer_starts_.size() <= kMaxRadius &&
              states * moves_.size() * moves_.size() <= kMaxSpokes;
    for (uint32_t state = begin; state < end && budget.Tick(); ++state) {
      for (const MovePruning::Branch branch : pruning_.branches(pruning_.start(0))) {
        const Labels next = LeastImage(Apply(near_[state], moves_[branch.move]));
        if (growing) {
          near_.Add(next);
        } else if (!near_.Find(next)) {
          spokes_.push_back({state, branch});
        }
      }
    }
    if (growing) layer_starts_.push_back(near_.size());
  }
}

void Spheres::CountAll() {
  std::vector<double> counts(pruning_.size());
  counts[pruning_.start(0)] = 1;
  while (sequences_.size() <= kMaxRadius) {
    sequences_.push_back(Total(counts));
    counts = Lengthen(pruning_, counts);
  }
  for (size_t layer = 0; layer + 1 < layer_starts_.size(); ++layer) {
    entries_.push_back(layer_starts_[layer + 1] - layer_starts_[layer]);
  }
  counts.assign(counts.size(), 0);
  for (const Spoke& spoke : spokes_) ++counts[spoke.branch.next];
  while (entries_.size() <= kMaxRadius) {
    entries_.push_back(Total(counts));
    counts = Lengthen(pruning_, counts);
  }
}

double Spheres::CountSequences(int length) const {
  return sequences_[std::min(length, kMaxRadius)];
}

double Spheres::CountClasses(int radius) const {
  return entries_[radius] / (hash_.joins_inverses() ? 2 : 1);
}

void Spheres::Fill(int radius, std::span<uint64_t> words, uint32_t threads,
                   BuildStatus& status) const {
  status.depth = radius;
  const BloomFilter<uint64_t> filter(words);
  const int last_layer = static_cast<int>(layer_starts_.size()) - 2;
  if (radius <= last_layer) {
    for (uint32_t state = layer_starts_[radius]; state < layer_starts_[radius + 1]; ++state) {
      filter.Insert(hash_.Hash(near_[state]));
    }
    return;
  }
  std::atomic<size_t> claimed = 0;
  Budget unlimited;
  RunTeam(threads, unlimited, [&](size_t /*member*/, Budget& /*budget*/) {
    Filler filler(*this, filter, status);
    for (size_t index = claimed++; index < spokes_.size(); index = claimed++) {
      const Spoke& spoke = spokes_[index];
      filler.Follow(near_[spoke.state], {&spoke.branch, 1}, radius - last_layer);
      filler.Flush();
      status.Report();
    }
  });
}

}  // namespace puzzled::internal
