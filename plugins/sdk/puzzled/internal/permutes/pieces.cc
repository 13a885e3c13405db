#include "puzzled/internal/permutes/pieces.h"

#include <algorithm>
#include <utility>

namespace puzzled::internal {
namespace {

using Pair = std::pair<uint8_t, uint8_t>;

// Everywhere that the group can take a pair of places. Marks them in `seen`.
std::vector<Pair> OrbitOf(Pair pair, std::span<const Permutation> generators,
                          std::vector<std::vector<bool>>& seen) {
  std::vector<Pair> orbit = {pair};
  seen[pair.first][pair.second] = true;
  for (size_t at = 0; at < orbit.size(); ++at) {
    for (const Permutation& generator : generators) {
      const Pair next = {generator[orbit[at].first], generator[orbit[at].second]};
      if (!seen[next.first][next.second]) orbit.push_back(next);
      seen[next.first][next.second] = true;
    }
  }
  return orbit;
}

}  // namespace

Pieces::Pieces(std::span<const Permutation> generators, LabelSpan goal)
    : orbits_(goal.size()), mates_(goal.size()) {
  std::vector<std::vector<bool>> seen(goal.size(), std::vector<bool>(goal.size()));
  std::vector<size_t> orbit_sizes(goal.size());
  for (size_t place = 0; place < goal.size(); ++place) {
    if (seen[place][place]) continue;
    const std::vector<Pair> orbit = OrbitOf({place, place}, generators, seen);
    for (const auto& [member, same] : orbit) {
      orbits_[member] = place;
      orbit_sizes[member] = orbit.size();
      mates_[member].push_back(member);
    }
  }
  // Two places are mates if where either one goes decides where the other does.
  for (size_t place = 0; place < goal.size(); ++place) {
    for (size_t other = 0; other < goal.size(); ++other) {
      if (seen[place][other] || orbit_sizes[place] != orbit_sizes[other]) continue;
      const std::vector<Pair> orbit = OrbitOf({place, other}, generators, seen);
      if (orbit.size() != orbit_sizes[place]) continue;
      for (const auto& [member, mate] : orbit) mates_[member].push_back(mate);
    }
  }
  for (size_t place = 0; place < goal.size(); ++place) {
    goal_colours_.push_back(colours_.emplace(Describe(goal, place), colours_.size()).first->second);
  }
}

Labels Pieces::Describe(LabelSpan state, size_t place) const {
  Labels description = {orbits_[place]};
  for (const uint8_t mate : mates_[place]) description.push_back(state[mate]);
  return description;
}

std::optional<Labels> Pieces::ColoursOf(LabelSpan state) const {
  Labels colours;
  for (size_t place = 0; place < state.size(); ++place) {
    const auto colour = colours_.find(Describe(state, place));
    if (colour == colours_.end()) return std::nullopt;
    colours.push_back(colour->second);
  }
  if (!std::ranges::is_permutation(colours, goal_colours_)) return std::nullopt;
  return colours;
}

}  // namespace puzzled::internal
