#include "puzzled/internal/permutes/phases/ball.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace puzzled::internal {

class Ball::Filler {
 public:
  Filler(const Phase& phase, std::span<uint32_t> slots)
      : phase_(phase),
        slots_(slots),
        capacity_(slots.size() / 3 * 2),
        hashes_(phase.moves().size()) {
    const Phase::Colouring goal = phase.Goal();
    Add(phase.Hash(goal), 0);
    layer_.assign(goal.begin(), goal.begin() + phase.places());
  }

  // Returns the radius.
  int Run(BuildStatus& status) {
    constexpr int kMaxRadius = kDistanceMask - 2;
    constexpr double kMaxLayerBytes = 32 << 20;
    double last_size = 1;
    double growth = 1;
    for (int radius = 0; radius < kMaxRadius; ++radius) {
      if (layer_.empty()) return kMaxRadius;  // It has every colouring.
      const double next_size = last_size * growth;
      const bool may_end = phase_.colourings() <= static_cast<double>(capacity_);
      const double room = static_cast<double>(capacity_ - size_);
      if (!may_end && next_size > room) return radius;
      // The last layer's colourings are never needed, and are most of them.
      const bool is_last = next_size * static_cast<double>(phase_.places()) > kMaxLayerBytes ||
                           (!may_end && next_size * growth > 2 * room);
      const size_t size_before = size_;
      if (!AddLayer(radius + 1, !is_last)) return radius;
      status.depth = radius + 1;
      status.states = size_;
      status.Report();
      if (is_last) return radius + 1;
      growth = static_cast<double>(size_ - size_before) / last_size;
      last_size = static_cast<double>(size_ - size_before);
    }
    return kMaxRadius;
  }

 private:
  bool Add(uint64_t hash, int distance) {
    uint32_t& slot = slots_[Probe(slots_, hash)];
    if (slot != kEmpty) return false;
    slot = TagOf(hash) | (distance + 1);
    ++size_;
    return true;
  }

  // False if it does not all fit.
  bool AddLayer(int distance, bool keeps_colourings) {
    const std::vector<uint8_t> before = std::exchange(layer_, {});
    const size_t places = phase_.places();
    Phase::Colouring colouring;
    for (size_t offset = 0; offset < before.size(); offset += places) {
      if (size_ + hashes_.size() > capacity_) return false;
      std::copy_n(&before[offset], places, colouring.begin());
      const uint64_t hash = phase_.Hash(colouring);
      for (size_t move = 0; move < hashes_.size(); ++move) {
        hashes_[move] = phase_.moves()[move].HashAfter(colouring, hash);
        __builtin_prefetch(&slots_[HomeOf(hashes_[move], slots_.size())]);
      }
      for (size_t move = 0; move < hashes_.size(); ++move) {
        if (!Add(hashes_[move], distance) || !keeps_colourings) continue;
        layer_.insert(layer_.end(), colouring.begin(), colouring.begin() + places);
        phase_.moves()[move].Apply(colouring.data(), &layer_[layer_.size() - places]);
      }
    }
    return true;
  }

  const Phase& phase_;
  const std::span<uint32_t> slots_;
  const size_t capacity_;
  size_t size_ = 0;
  std::vector<uint8_t> layer_;  // Its colourings, end to end.
  std::vector<uint64_t> hashes_;
};

uint64_t Ball::CountEntries(const Phase& phase) {
  return static_cast<uint64_t>(std::min(phase.colourings(), kMaxBallSize));
}

uint64_t Ball::CountWords(const Phase& phase) {
  // Three slots for every two colourings, and two slots in a word.
  return (CountEntries(phase) + phase.moves().size()) / 4 * 3 + 64;
}

void Ball::Fill(const Phase& phase, std::span<uint64_t> words, BuildStatus& status) {
  const std::span slots(reinterpret_cast<uint32_t*>(words.data() + 1), 2 * (words.size() - 1));
  words[0] = Filler(phase, slots).Run(status);
}

}  // namespace puzzled::internal
