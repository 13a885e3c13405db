#include "puzzled/internal/permutes/slides/slide_board.h"

#include <algorithm>

namespace puzzled::internal {
namespace {

using Places = SlideBoard::Places;
using PlaceMap = SlideBoard::PlaceMap;

// Nullopt unless it moves exactly one label that is not watched.
std::optional<SlideBoard::Slide> AsSlide(const MoveSystem& system, MoveSystem::Context context,
                                         size_t index) {
  const Permutation& sources = system.moves(context)[index].places;
  std::optional<SlideBoard::Slide> slide;
  for (size_t to = 0; to < sources.size(); ++to) {
    if (sources[to] == to || system.IsWatched(context, sources[to])) continue;
    if (slide) return std::nullopt;
    slide = {sources[to], static_cast<uint8_t>(to), static_cast<uint8_t>(index), 0, 0};
  }
  return slide;
}

// A bound of 0 on the tiles must mean the goal, which it would not if the gaps could be told apart.
bool HasOneKindOfGap(const MoveSystem& system, LabelSpan goal_colours) {
  std::optional<uint8_t> gap_colour;
  for (size_t place = 0; place < system.places(); ++place) {
    if (!system.IsWatched(0, place)) continue;
    if (gap_colour && *gap_colour != goal_colours[place]) return false;
    gap_colour = goal_colours[place];
  }
  return true;
}

Places Mapped(Places places, const PlaceMap& map) {
  Places images = 0;
  ForEachPlace(places, [&](int place) { images |= 1U << map[place]; });
  return images;
}

// Finds maps of the places that keep neighbours together, the identity first, by backtracking.
class SymmetryFinder {
 public:
  explicit SymmetryFinder(const std::vector<Places>& neighbours) : neighbours_(neighbours) {
    Extend(0, 0);
  }

  const std::vector<PlaceMap>& found() const { return found_; }

 private:
  void Extend(size_t place, Places used) {
    if (place == neighbours_.size()) found_.push_back(map_);
    if (place == neighbours_.size() || found_.size() >= kMaxFound || tries_ >= kMaxTries) return;
    ++tries_;
    const Places images = Mapped(neighbours_[place] & ((1U << place) - 1), map_);
    for (size_t image = 0; image < neighbours_.size(); ++image) {
      const bool fits = (used >> image & 1) == 0 && (neighbours_[image] & used) == images &&
                        std::popcount(neighbours_[image]) == std::popcount(neighbours_[place]);
      if (!fits) continue;
      map_[place] = image;
      Extend(place + 1, used | 1U << image);
    }
  }

  static constexpr size_t kMaxFound = 64;
  static constexpr size_t kMaxTries = 10'000;

  const std::vector<Places>& neighbours_;
  PlaceMap map_ = {};
  std::vector<PlaceMap> found_;
  size_t tries_ = 0;
};

}  // namespace

std::optional<SlideBoard> SlideBoard::Find(const MoveSystem& system, LabelSpan goal_colours) {
  const size_t places = system.places();
  if (places > kMaxBoardPlaces || system.contexts() == 1) return std::nullopt;
  if (!HasOneKindOfGap(system, goal_colours)) return std::nullopt;
  SlideBoard board;
  board.neighbours_.resize(places);
  std::vector<std::vector<Slide>> by_context(system.contexts());
  for (MoveSystem::Context context = 0; context < system.contexts(); ++context) {
    if (system.moves(context).size() > kMaxSlides) return std::nullopt;
    for (size_t move = 0; move < system.moves(context).size(); ++move) {
      const std::optional<Slide> slide = AsSlide(system, context, move);
      if (!slide) return std::nullopt;
      by_context[context].push_back(*slide);
      // A one-way slide counts both ways, which can only lower the bound.
      board.neighbours_[slide->from] |= 1U << slide->to;
      board.neighbours_[slide->to] |= 1U << slide->from;
    }
  }
  board.goal_colours_.assign(goal_colours.begin(), goal_colours.end());
  board.homes_.resize(places);
  for (size_t tile = 0; tile < places; ++tile) {
    for (size_t home = 0; home < places; ++home) {
      if (goal_colours[home] == goal_colours[tile]) board.homes_[tile] |= 1U << home;
    }
    if (system.IsWatched(0, tile)) {
      board.gaps_ |= 1U << tile;
    } else if (!std::has_single_bit(board.homes_[tile])) {
      board.alike_ = true;
    }
  }
  board.AddSlides(system, by_context);
  board.MeasureDistances();
  board.ChooseViews();
  return board;
}

void SlideBoard::AddSlides(const MoveSystem& system,
                           const std::vector<std::vector<Slide>>& by_context) {
  const MovePruning pruning(system);
  std::vector<uint32_t> firsts = {0};
  for (MovePruning::Node node = 0; node < pruning.size(); ++node) {
    firsts.push_back(firsts.back() + pruning.branches(node).size());
  }
  const auto leading_to = [&](MovePruning::Node node, Slide slide) {
    slide.next_first = firsts[node];
    slide.next_count = pruning.branches(node).size();
    return slide;
  };
  for (MovePruning::Node node = 0; node < pruning.size(); ++node) {
    for (const MovePruning::Branch branch : pruning.branches(node)) {
      slides_.push_back(leading_to(branch.next, by_context[pruning.context(node)][branch.move]));
    }
  }
  for (MoveSystem::Context context = 0; context < system.contexts(); ++context) {
    starts_.push_back(leading_to(pruning.start(context), {}));
  }
}

void SlideBoard::MeasureDistances() {
  distances_.resize(places());
  for (size_t tile = 0; tile < places(); ++tile) {
    Places seen = 0;
    Places layer = homes_[tile];
    for (uint8_t distance = 0; layer != 0; ++distance) {
      seen |= layer;
      Places next = 0;
      ForEachPlace(layer, [&](int place) {
        distances_[tile][place] = distance;
        next |= neighbours_[place];
      });
      layer = next & ~seen;
    }
  }
}

// The frame has the gaps as early as they can be. More than two views cost more than they gain.
void SlideBoard::ChooseViews() {
  views_ = SymmetryFinder(neighbours_).found();
  if (alike_) views_.resize(1);
  Places earliest = gaps_;
  for (const PlaceMap& view : views_) earliest = std::min(earliest, Mapped(gaps_, view));
  std::erase_if(views_, [&](const PlaceMap& view) { return Mapped(gaps_, view) != earliest; });
  views_.resize(std::min<size_t>(views_.size(), 2));
}

Places SlideBoard::frame_gaps() const { return Mapped(gaps_, views_[0]); }

PlaceMap SlideBoard::TilesOf(LabelSpan colours) const {
  std::array<Places, kMaxBoardPlaces> unplaced = {};  // By colour.
  for (size_t tile = 0; tile < places(); ++tile) unplaced[goal_colours_[tile]] |= 1U << tile;
  PlaceMap tiles = {};
  for (size_t place = 0; place < places(); ++place) {
    Places& left = unplaced[colours[place]];
    tiles[place] = std::countr_zero(left);
    left &= left - 1;
  }
  return tiles;
}

}  // namespace puzzled::internal
