#include "puzzled/internal/permutes/phases/subgroup_chain.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "absl/algorithm/container.h"
#include "puzzled/internal/permutes/group/pieces.h"

namespace puzzled::internal {
namespace {

using Subgroups = std::vector<std::shared_ptr<const Subgroup>>;

Labels JoinedOrbits(Labels orbits, const Permutation& move) {
  for (size_t place = 0; place < move.size(); ++place) {
    const auto [kept, lost] = std::minmax({orbits[place], orbits[move[place]]});
    if (kept != lost) std::ranges::replace(orbits, lost, kept);
  }
  return orbits;
}

// The logarithm of the size of the largest group with these orbits.
double LogOfRoomIn(const Labels& orbits) {
  std::array<int, kMaxPlaces> sizes = {};
  double room = 0;
  for (const uint8_t orbit : orbits) {
    ++sizes[orbit];
    room += std::log(sizes[orbit]);
  }
  return room;
}

// The move that seems to add the least, among those that mix with the subgroup's own. Moves that
// commute add little by themselves, but whatever joins them afterwards adds too much at once.
std::optional<MoveIndex> ChooseNextMove(const Subgroup& subgroup,
                                        std::span<const Permutation> moves) {
  constexpr double kTolerance = 1e-6;
  std::optional<MoveIndex> best;
  bool best_mixes = false;
  double least_room = 0;
  for (MoveIndex move = 0; move < moves.size(); ++move) {
    if (subgroup.members.Contains(moves[move])) continue;
    const bool mixes = absl::c_any_of(
        subgroup.moves, [&](MoveIndex own) { return !Commute(moves[own], moves[move]); });
    const double room = LogOfRoomIn(JoinedOrbits(subgroup.orbits, moves[move]));
    const bool is_better = mixes == best_mixes ? room <= least_room - kTolerance : mixes;
    if (best && !is_better) continue;
    best = move;
    best_mixes = mixes;
    least_room = room;
  }
  return best;
}

// From the identity up to the whole group, by one move at a time.
Subgroups GrowSubgroups(std::span<const Permutation> moves, Budget& budget) {
  const Permutation identity = Identity(moves[0].size());
  Subgroup subgroup = {StabilizerChain({}, identity, budget), {}, identity};
  Subgroups grown = {std::make_shared<const Subgroup>(subgroup)};
  while (const std::optional<MoveIndex> next = ChooseNextMove(subgroup, moves)) {
    subgroup.members.Add(moves[*next], budget);
    if (budget.stopped()) break;
    subgroup.orbits = JoinedOrbits(subgroup.orbits, moves[*next]);
    subgroup.moves.clear();
    for (MoveIndex move = 0; move < moves.size(); ++move) {
      const bool is_repeat = absl::c_linear_search(moves.first(move), moves[move]);
      if (is_repeat || moves[move] == identity) continue;
      if (subgroup.members.Contains(moves[move])) subgroup.moves.push_back(move);
    }
    grown.push_back(std::make_shared<const Subgroup>(subgroup));
  }
  return grown;
}

// About how many moves are worth trying after each.
double BranchingOf(const Subgroup& subgroup, std::span<const Permutation> moves) {
  constexpr double kMinBranching = 1.2;
  double pairs = 0;
  for (const MoveIndex first : subgroup.moves) {
    for (const MoveIndex second : subgroup.moves) {
      const bool turns_the_same = JoinedOrbits(Identity(moves[0].size()), moves[first]) ==
                                  JoinedOrbits(Identity(moves[0].size()), moves[second]);
      if (!turns_the_same) pairs += Commute(moves[first], moves[second]) ? 0.5 : 1;
    }
  }
  return std::max(pairs / static_cast<double>(subgroup.moves.size()), kMinBranching);
}

// The best way that is known from the whole group down to one of the subgroups.
struct Descent {
  double length = std::numeric_limits<double>::infinity();  // About how many moves it takes.
  size_t from = 0;
  double colourings = 0;  // Of its last phase, as are the probes.
  double probes = 0;
};

}  // namespace

SubgroupChain FindSubgroupChain(std::span<const Permutation> moves, double max_probes,
                                Budget& budget) {
  // A slow phase leaves time for fewer ways through the others.
  constexpr double kProbesForEachMove = 1e5;
  Subgroups subgroups = GrowSubgroups(moves, budget);
  std::ranges::reverse(subgroups);
  std::vector<Descent> descents(subgroups.size());
  descents[0].length = 0;
  size_t deepest = 0;
  for (size_t from = 0; from < subgroups.size() && budget.Poll(); ++from) {
    if (std::isinf(descents[from].length)) continue;
    deepest = from;
    const Subgroup& larger = *subgroups[from];
    if (larger.moves.empty()) break;
    const double branching = BranchingOf(larger, moves);
    // A ball has whole layers, so it falls short of its greatest size.
    const double ball_size = kMaxBallSize / std::sqrt(branching);
    for (size_t to = from + 1; to < subgroups.size(); ++to) {
      const double cosets = larger.members.order() / subgroups[to]->members.order();
      if (cosets > max_probes * ball_size) break;
      const Pieces pieces(larger.members.generators(), subgroups[to]->orbits);
      const double colourings = std::min(pieces.CountArrangements(), cosets);
      const double probes = cosets / ball_size + kProbesForEachTest * cosets / colourings;
      const double own_length = std::log(cosets) / std::log(branching) + 1;
      const double length = descents[from].length + own_length + probes / kProbesForEachMove;
      if (probes > max_probes || length >= descents[to].length) continue;
      descents[to] = {length, from, colourings, probes};
    }
  }
  SubgroupChain chain;
  for (size_t at = deepest; at > 0; at = descents[at].from) {
    chain.subgroups.push_back(subgroups[at]);
    chain.colourings.push_back(descents[at].colourings);
    chain.probes.push_back(descents[at].probes);
  }
  chain.subgroups.push_back(subgroups[0]);
  std::ranges::reverse(chain.subgroups);
  std::ranges::reverse(chain.colourings);
  std::ranges::reverse(chain.probes);
  return chain;
}

}  // namespace puzzled::internal
