#include "puzzled/internal/permutes/phases/phases.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/str_cat.h"
#include "puzzled/internal/budget/reservation.h"
#include "puzzled/internal/permutes/phases/phase_search.h"
#include "puzzled/internal/tables/loader.h"

namespace puzzled::internal {
namespace {

constexpr uint64_t kProbesForEachEffort = 4096;
constexpr uint64_t kWaysForEachEffort = 16;

Table LoadBall(const std::shared_ptr<const Phase>& phase, const std::string& name, Budget& budget) {
  const auto fill = [phase](std::span<uint64_t> words, uint32_t /*threads*/, BuildStatus& status) {
    Ball::Fill(*phase, words, status);
  };
  const uint64_t words = Ball::CountWords(*phase);
  const uint64_t entries = Ball::CountEntries(*phase);
  return TableLoader(budget, LoadMode::kWait)
      .FindFilled(absl::StrCat(name, phase->name(), " in ", words), entries, words, fill);
}

// A solution comes soonest from the way that is nearest to the goal, however long it is itself. So
// this takes that one, and then looks for shorter ones while that costs little.
PhaseResult SearchLastPhase(const Phase& phase, const Ball& ball,
                            const std::vector<PartialSolution>& ways, const PhaseEffort& effort,
                            Budget& budget) {
  PhaseEffort next = effort;
  next.max_ways = 1;
  next.takes_nearest_first = true;
  PhaseResult best = SearchPhase(phase, ball, ways, next, budget);
  next.max_vain_probes = effort.max_probes;
  while (!best.ways.empty()) {
    next.ceiling = std::ssize(best.ways[0].moves);
    PhaseResult shorter = SearchPhase(phase, ball, ways, next, budget);
    if (shorter.ways.empty()) break;
    best = std::move(shorter);
  }
  return best;
}

}  // namespace

Phases::Phases(const MoveSystem& system, std::string name, size_t chain, Budget& budget)
    : name_(std::move(name)) {
  constexpr std::array<double, kChains> kMaxProbes = {2e7, 2e3, 150};
  constexpr double kLeeway = 50;
  constexpr double kMinVainProbes = 8e6;
  const std::vector<Permutation> moves = system.Permutations(0);
  for (const Permutation& move : moves) {
    undoing_.push_back(std::ranges::find(moves, Inverse(move)) - moves.begin());
  }
  const SubgroupChain found = FindSubgroupChain(moves, kMaxProbes[chain], budget);
  for (size_t index = 0; index < found.colourings.size(); ++index) {
    phases_.push_back(std::make_shared<const Phase>(
        moves, *found.subgroups[index], found.subgroups[index + 1], found.colourings[index]));
    max_vain_probes_.push_back(
        static_cast<uint64_t>(kMinVainProbes + kLeeway * found.probes[index]));
  }
  is_complete_ = found.subgroups.back()->moves.empty();
}

Phases::Outcome Phases::Solve(LabelSpan member, size_t effort, Steps ceiling,
                              Budget& budget) const {
  constexpr uint64_t kMaxMovesCounted = 256;
  // The ways into a phase and out of it, in vectors that may be half empty.
  const uint64_t bytes_each =
      2 * (2 * sizeof(PartialSolution) + member.size() +
           std::min<uint64_t>(ceiling, kMaxMovesCounted) * sizeof(MoveIndex));
  const uint64_t max_ways =
      std::min<uint64_t>(effort * kWaysForEachEffort, budget.memory().free() / 2 / bytes_each) + 1;
  Reservation memory(budget);
  if (!memory.Grow(max_ways * bytes_each)) return {};

  std::vector<Table> tables;
  for (const std::shared_ptr<const Phase>& phase : phases_) {
    tables.push_back(LoadBall(phase, name_, budget));
    if (!tables.back()) return {};
  }
  // Where a phase is long from the start, it is seldom long from the inverse too.
  std::vector<PartialSolution> ways = {
      {{}, Inverse(member)},
      {{}, Permutation(member.begin(), member.end()), /*is_of_inverse=*/true}};
  for (size_t index = 0; index < phases_.size(); ++index) {
    const Phase& phase = *phases_[index];
    const auto* const words = reinterpret_cast<const uint64_t*>(tables[index].data());
    const Ball ball({words, Ball::CountWords(phase)});
    const uint64_t probes = effort * kProbesForEachEffort;
    const PhaseEffort share = {max_ways, probes, ceiling, max_vain_probes_[index] + probes};
    const auto search = index + 1 < phases_.size() ? SearchPhase : SearchLastPhase;
    PhaseResult result = search(phase, ball, ways, share, budget);
    if (result.ways.empty()) return {.has_tables = true, .is_too_slow = result.gave_up};
    ways = std::move(result.ways);
  }
  Path path = std::move(ways[0].moves);
  if (ways[0].is_of_inverse) {
    std::ranges::reverse(path);
    for (MoveIndex& move : path) move = undoing_[move];
  }
  return {.has_tables = true, .path = std::move(path)};
}

}  // namespace puzzled::internal
