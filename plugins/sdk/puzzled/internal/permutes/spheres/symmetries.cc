// It tries the ways to map moves to moves that keep the cycle structure of every product of two.
// For each of those, the image of one place decides the images of its whole orbit.

#include "puzzled/internal/permutes/spheres/symmetries.h"

#include <bitset>
#include <optional>
#include <set>
#include <utility>

#include "puzzled/internal/permutes/group/label_set.h"
#include "puzzled/internal/permutes/spheres/stable_hash.h"

namespace puzzled::internal {
namespace {

// A number that depends only on the lengths of the cycles.
uint64_t CycleStructure(LabelSpan permutation) {
  std::bitset<256> seen;
  uint64_t structure = 0;
  for (size_t first = 0; first < permutation.size(); ++first) {
    uint64_t length = 0;
    for (size_t place = first; !seen[place]; place = permutation[place]) {
      seen.set(place);
      ++length;
    }
    if (length > 0) structure += StableHash(length);
  }
  return structure;
}

class GroupFinder {
 public:
  GroupFinder(std::span<const Permutation> moves, LabelSpan goal, size_t max_size, Budget& budget)
      : goal_(goal), max_size_(max_size), budget_(budget) {
    LabelSet distinct(goal.size());
    for (const Permutation& move : moves) {
      if (distinct.Add(move) == moves_.size()) moves_.push_back(move);
    }
    for (const Permutation& first : moves_) {
      own_structures_.push_back(CycleStructure(first));
      for (const Permutation& second : moves_) {
        product_structures_.push_back(CycleStructure(Apply(first, second)));
      }
    }
    taken_.resize(moves_.size());
    MoveMap identity(moves_.size());
    std::iota(identity.begin(), identity.end(), 0);
    group_.push_back({identity, {Identity(goal.size()), Identity(goal.size())}});
  }

  std::vector<Symmetry> Find() {
    MapNextMove();
    std::vector<Symmetry> symmetries;
    symmetries.reserve(group_.size());
    for (const Member& member : group_) symmetries.push_back(member.symmetry);
    return symmetries;
  }

 private:
  using MoveMap = std::vector<size_t>;  // The image of each move.

  struct Member {
    MoveMap moves;
    Symmetry symmetry;
  };

  // A symmetry as far as it is known.
  struct Draft {
    Symmetry symmetry;
    std::bitset<256> mapped_places = {};
    std::bitset<256> place_images = {};
    std::bitset<256> mapped_colours = {};
    std::bitset<256> colour_images = {};
  };

  bool MayGoOn() { return work_left_ > 0 && 2 * group_.size() <= max_size_ && budget_.Tick(); }

  void MapNextMove() {
    if (map_.size() == moves_.size()) {
      TryToAdd();
      return;
    }
    for (size_t image = 0; image < moves_.size() && MayGoOn(); ++image) {
      --work_left_;
      if (taken_[image] || !KeepsStructures(image)) continue;
      map_.push_back(image);
      taken_[image] = true;
      MapNextMove();
      taken_[image] = false;
      map_.pop_back();
    }
  }

  // Whether the next move can have this image.
  bool KeepsStructures(size_t image) const {
    const size_t move = map_.size();
    if (own_structures_[move] != own_structures_[image]) return false;
    const size_t count = moves_.size();
    for (size_t earlier = 0; earlier < move; ++earlier) {
      if (product_structures_[move * count + earlier] !=
          product_structures_[image * count + map_[earlier]]) {
        return false;
      }
    }
    return true;
  }

  void TryToAdd() {
    for (const Member& member : group_) {
      if (member.moves == map_) return;
    }
    work_left_ -= std::ssize(moves_) * std::ssize(goal_);
    std::optional<Symmetry> symmetry = MapPlaces();
    if (!symmetry) return;
    generators_.push_back({map_, *std::move(symmetry)});
    if (!CloseGroup()) generators_.pop_back();
  }

  std::optional<Symmetry> MapPlaces() const {
    Draft draft = {{Identity(goal_.size()), Identity(goal_.size())}};
    for (size_t place = 0; place < goal_.size(); ++place) {
      for (size_t image = 0; image < goal_.size() && !draft.mapped_places[place]; ++image) {
        if (draft.place_images[image]) continue;
        Draft longer = draft;
        if (MapOrbit(place, image, longer)) draft = std::move(longer);
      }
      if (!draft.mapped_places[place]) return std::nullopt;
    }
    return draft.symmetry;
  }

  // False if that image leads to a contradiction.
  bool MapOrbit(size_t place, size_t image, Draft& draft) const {
    if (draft.mapped_places[place]) return draft.symmetry.places[place] == image;
    if (draft.place_images[image] || !MapColour(goal_[place], goal_[image], draft)) return false;
    draft.symmetry.places[place] = image;
    draft.mapped_places.set(place);
    draft.place_images.set(image);
    for (size_t move = 0; move < moves_.size(); ++move) {
      if (!MapOrbit(moves_[move][place], moves_[map_[move]][image], draft)) return false;
    }
    return true;
  }

  static bool MapColour(uint8_t colour, uint8_t image, Draft& draft) {
    if (draft.mapped_colours[colour]) return draft.symmetry.colours[colour] == image;
    if (draft.colour_images[image]) return false;
    draft.symmetry.colours[colour] = image;
    draft.mapped_colours.set(colour);
    draft.colour_images.set(image);
    return true;
  }

  // Makes the group that of the generators, unless that is too large.
  bool CloseGroup() {
    std::vector<Member> group = {group_[0]};
    std::set<MoveMap> known = {group_[0].moves};
    for (size_t at = 0; at < group.size(); ++at) {
      for (const Member& generator : generators_) {
        Member product = Compose(group[at], generator);
        if (known.insert(product.moves).second) group.push_back(std::move(product));
      }
      work_left_ -= std::ssize(generators_) * std::ssize(moves_);
      if (group.size() > max_size_) return false;
    }
    group_ = std::move(group);
    return true;
  }

  static Member Compose(const Member& first, const Member& second) {
    Member product = {first.moves,
                      {Apply(second.symmetry.places, first.symmetry.places),
                       Apply(second.symmetry.colours, first.symmetry.colours)}};
    for (size_t& image : product.moves) image = second.moves[image];
    return product;
  }

  const LabelSpan goal_;
  const size_t max_size_;
  Budget& budget_;
  std::vector<Permutation> moves_;
  std::vector<uint64_t> own_structures_;
  std::vector<uint64_t> product_structures_;
  MoveMap map_;              // Of the first few moves.
  std::vector<bool> taken_;  // The images in `map_`.
  std::vector<Member> generators_;
  std::vector<Member> group_;
  int64_t work_left_ = 1'000'000;  // Moves that all commute have too many maps to try.
};

}  // namespace

std::vector<Symmetry> FindSymmetries(std::span<const Permutation> moves, LabelSpan goal_colours,
                                     size_t max_size, Budget& budget) {
  return GroupFinder(moves, goal_colours, max_size, budget).Find();
}

}  // namespace puzzled::internal
