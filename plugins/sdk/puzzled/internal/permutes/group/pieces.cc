#include "puzzled/internal/permutes/group/pieces.h"

#include <algorithm>
#include <array>
#include <set>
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

double CountOrders(LabelSpan labels) {
  std::array<int, 256> counts = {};
  double orders = 1;
  for (size_t place = 0; place < labels.size(); ++place) {
    ++counts[labels[place]];
    orders = orders * static_cast<double>(place + 1) / counts[labels[place]];
  }
  return orders;
}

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
  for (const Labels& mates : mates_) {
    description_size_ = std::max(description_size_, 1 + mates.size());
  }
  colours_ = LabelSet(description_size_);
  counts_.resize(goal.size());
  Labels description(description_size_);
  for (size_t place = 0; place < goal.size(); ++place) {
    Describe(goal, place, description);
    goal_colours_.push_back(colours_.Add(description));
    ++counts_[goal_colours_.back()];
  }
}

void Pieces::Describe(LabelSpan state, size_t place, Labels& description) const {
  const LabelSpan mates = mates_[place];
  uint8_t* const out = description.data();
  out[0] = orbits_[place];
  for (size_t i = 1; i < description_size_; ++i) {
    out[i] = i <= mates.size() ? state[mates[i - 1]] : 0;
  }
}

std::optional<Labels> Pieces::ColoursOf(LabelSpan state) const {
  Labels colours(state.size());
  Labels unplaced = counts_;
  Labels description(description_size_);
  for (size_t place = 0; place < state.size(); ++place) {
    Describe(state, place, description);
    const std::optional<uint32_t> colour = colours_.Find(description);
    if (!colour || unplaced[*colour] == 0) return std::nullopt;
    --unplaced[*colour];
    colours[place] = *colour;
  }
  return colours;
}

double Pieces::CountArrangements() const {
  double arrangements = 1;
  std::vector<Labels> kinds(orbits_.size());  // By orbit: the least colour of each of its pieces.
  for (size_t place = 0; place < orbits_.size(); ++place) {
    // A piece counts once, in the first of the orbits that it has places in.
    const auto order = [&](uint8_t mate) { return std::pair(orbits_[mate], mate); };
    if (std::ranges::min(mates_[place], {}, order) != place) continue;
    std::set<uint8_t> colours;
    for (const uint8_t mate : mates_[place]) {
      if (ShareOrbit(place, mate)) colours.insert(goal_colours_[mate]);
    }
    arrangements *= static_cast<double>(colours.size());
    kinds[orbits_[place]].push_back(*colours.begin());
  }
  for (const Labels& pieces : kinds) arrangements *= CountOrders(pieces);
  return arrangements;
}

}  // namespace puzzled::internal
