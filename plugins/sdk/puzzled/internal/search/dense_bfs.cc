#include "puzzled/internal/search/dense_bfs.h"

#include <algorithm>
#include <deque>
#include <optional>
#include <utility>
#include <vector>

namespace puzzled::internal {
namespace {

// A label for each state that tells its layer from those of its predecessors, a bit array for each
// binary digit. 0 is for the states not seen.
class DepthLabels {
 public:
  DepthLabels(const RankedGraph& graph, Budget& budget) : graph_(graph), budget_(budget) {}

  // That of the last layer to be recorded.
  Steps depth() const { return depth_; }

  // False if the budget stops.
  bool Record(BitWave& wave) {
    depth_ = wave.depth();
    const uint64_t label = LabelOf(wave.depth());
    while (label >> digits_.size() != 0) digits_.emplace_back(wave.layer().size(), budget_);
    return !budget_.stopped() && wave.ForEachWord([&](size_t word, uint64_t bits) {
      ForEachBit(0, label, [&](size_t digit) { digits_[digit][word] |= bits; });
    });
  }

  // The rank after each move of a shortest way to `rank`, which is at `depth`. It means nothing if
  // the budget stops.
  std::vector<uint64_t> WayTo(uint64_t rank, Steps depth) {
    std::vector<uint64_t> way(depth, rank);
    for (Steps step = depth - 1; step > 0; --step) {
      const std::optional<uint64_t> previous = Before(way[step], step);
      if (!budget_.Tick()) break;
      if (!previous) throw Contradiction("a move that the search made has no reverse");
      way[step - 1] = *previous;
    }
    return way;
  }

 private:
  // A state at `depth` with a move to `rank`. Nullopt if the budget stops, or the rules are false.
  std::optional<uint64_t> Before(uint64_t rank, Steps depth) {
    const uint64_t label = LabelOf(depth);
    if (graph_.Predecessors(rank, ranks_)) {
      for (const uint64_t previous : ranks_) {
        if ((Labelled(previous / 64, label) >> previous % 64 & 1) != 0) return previous;
      }
      return std::nullopt;
    }
    std::optional<uint64_t> found;
    for (size_t word = 0; word < digits_[0].size() && !found && budget_.Tick(); ++word) {
      ForEachBit(word, Labelled(word, label), [&](uint64_t previous) {
        graph_.Successors(previous, ranks_);
        if (!found && std::count(ranks_.begin(), ranks_.end(), rank) > 0) found = previous;
      });
    }
    return found;
  }

  uint64_t LabelOf(Steps depth) const { return 1 + (graph_.reversible() ? depth % 3 : depth); }

  uint64_t Labelled(size_t word, uint64_t label) const {
    uint64_t bits = ~uint64_t{0};
    for (size_t digit = 0; digit < digits_.size(); ++digit) {
      bits &= (label >> digit & 1) != 0 ? digits_[digit][word] : ~digits_[digit][word];
    }
    return bits;
  }

  const RankedGraph& graph_;
  Budget& budget_;
  Steps depth_ = 0;
  std::deque<Bits> digits_;
  std::vector<uint64_t> ranks_;
};

// The least, so that the choice does not depend on the order of the layer.
std::optional<uint64_t> FindGoal(const RankedGraph& graph,
                                 const std::optional<std::vector<uint64_t>>& goals, BitWave& wave) {
  std::optional<uint64_t> least;
  const auto offer = [&](uint64_t goal) { least = std::min(goal, least.value_or(goal)); };
  if (goals) {
    for (const uint64_t goal : *goals) {
      if (HasBit(wave.layer().data(), goal)) offer(goal);
    }
    return least;
  }
  wave.ForEachWord([&](size_t word, uint64_t bits) {
    ForEachBit(word, bits, [&](uint64_t rank) {
      if (graph.IsGoal(rank)) offer(rank);
    });
  });
  return least;
}

// What DepthLabels will take, for a search of any usual depth.
uint64_t BytesForLabels(const RankedGraph& graph, const BitWave& wave) {
  return (graph.reversible() ? 2 : 16) * wave.layer().size_bytes();
}

// Returns some of the farthest ranks, or none if the budget stops. `labels` may be null.
std::vector<uint64_t> SweepLayers(const RankedGraph& graph, const Exploration& exploration,
                                  DepthLabels* labels, Budget& budget) {
  BitWave wave(graph, budget);
  if (budget.stopped()) return {};
  wave.AddThreads(labels != nullptr ? BytesForLabels(graph, wave) : 0);
  wave.Seed(graph.Start());
  std::vector<uint64_t> farthest;
  while (wave.layer_size() > 0) {
    exploration.on_layer(wave.layer_size());
    farthest = wave.Least(Census::kMaxFarthest);
    if (labels != nullptr && !labels->Record(wave)) return {};
    if (!wave.Advance()) return {};
  }
  return farthest;
}

}  // namespace

SearchResult DenseBfs::Search(const RankedGraph& graph, PathThrough path_through,
                              Steps max_path_steps, Budget& budget) {
  BitWave wave(graph, budget);
  if (budget.stopped()) return {SearchResult::kGaveUp};
  wave.AddThreads(max_path_steps != kPathNotWanted ? BytesForLabels(graph, wave) : 0);
  wave.Seed(graph.Start());
  DepthLabels labels(graph, budget);
  const std::optional<std::vector<uint64_t>> goals = graph.Goals();
  std::optional<uint64_t> goal;
  while (wave.layer_size() > 0) {
    goal = FindGoal(graph, goals, wave);
    if (goal || budget.stopped()) break;
    budget.Prove(wave.depth() + 1);
    if (wave.depth() < max_path_steps && !labels.Record(wave)) break;
    if (!wave.Advance()) break;
  }
  if (!goal || budget.stopped()) return SearchResult::Exhausted(budget);

  const Steps steps = wave.depth();
  if (!IsPathWanted<uint64_t>(steps, max_path_steps, budget)) return {SearchResult::kSolved, steps};
  Path path = path_through(labels.WayTo(*goal, steps));
  if (budget.stopped()) return {SearchResult::kGaveUp};
  return {SearchResult::kSolved, steps, std::move(path)};
}

SearchResult DenseBfs::MeasureFromGoals(const RankedGraph& graph,
                                        std::span<const uint64_t> neighbours, MoveDistances& after,
                                        Budget& budget) {
  BitWave wave(graph, budget);
  if (budget.stopped()) return {SearchResult::kGaveUp};
  wave.AddThreads();
  const std::vector<uint64_t> goals = graph.Goals().value();
  for (const uint64_t goal : goals) wave.Seed(goal);

  after.resize(neighbours.size());
  std::optional<Steps> steps;
  while (wave.layer_size() > 0) {
    for (size_t move = 0; move < neighbours.size(); ++move) {
      if (HasBit(wave.layer().data(), neighbours[move])) {
        after[move] = Length::OfSteps(wave.depth());
      }
    }
    if (steps) break;
    if (HasBit(wave.layer().data(), graph.Start())) {
      steps = wave.depth();
    } else {
      budget.Prove(wave.depth() + 1);
    }
    if (!wave.Advance()) break;
  }
  return steps ? SearchResult{SearchResult::kSolved, *steps} : SearchResult::Exhausted(budget);
}

std::vector<uint64_t> DenseBfs::Sweep(const RankedGraph& graph, const Exploration& exploration,
                                      Budget& budget) {
  return SweepLayers(graph, exploration, nullptr, budget);
}

std::vector<DenseBfs::Way> DenseBfs::SweepForWays(const RankedGraph& graph,
                                                  const Exploration& exploration, Budget& budget) {
  DepthLabels labels(graph, budget);
  std::vector<Way> ways;
  for (const uint64_t rank : SweepLayers(graph, exploration, &labels, budget)) {
    ways.push_back(labels.WayTo(rank, labels.depth()));
  }
  return ways;
}

}  // namespace puzzled::internal
