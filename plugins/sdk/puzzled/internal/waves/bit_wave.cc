#include "puzzled/internal/waves/bit_wave.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <numeric>
#include <utility>

#include "puzzled/internal/budget/team.h"

namespace puzzled::internal {
namespace {

// The work between looks at the budget, and the share that a thread takes at once.
constexpr size_t kBlockWords = 256;

// Below this, starting a thread costs more than it saves.
constexpr size_t kWordsForEachThread = 1 << 12;

// More threads would spend their time merging each other's arrays.
constexpr size_t kMaxThreads = 8;

constexpr size_t kLine = BitWave::kLineWords;

// std::popcount is a library call unless the build gives up older processors. This vectorizes.
uint64_t CountBits(const std::array<uint64_t, kLine>& words) {
  uint64_t byte_counts = 0;
  for (uint64_t bits : words) {
    bits -= bits >> 1 & 0x5555'5555'5555'5555;
    bits = (bits & 0x3333'3333'3333'3333) + (bits >> 2 & 0x3333'3333'3333'3333);
    byte_counts += (bits + (bits >> 4)) & 0x0F0F'0F0F'0F0F'0F0F;
  }
  const uint64_t pair_counts =
      (byte_counts & 0x00FF'00FF'00FF'00FF) + (byte_counts >> 8 & 0x00FF'00FF'00FF'00FF);
  return pair_counts * 0x0001'0001'0001'0001 >> 48;
}

}  // namespace

BitWave::BitWave(const RankedGraph& graph, Budget& budget)
    : graph_(graph),
      budget_(budget),
      words_(WordsFor(graph.size())),
      max_listed_(words_ / 128 + 4),
      seen_(words_, budget),
      layer_(words_, budget),
      lists_(budget) {
  next_.emplace_back(words_, budget);
  if (!lists_.Grow(2 * max_listed_ * sizeof(uint64_t)) || budget.stopped()) return;
  // There is nothing to find past the end.
  for (uint64_t rank = graph.size(); rank < 64 * words_; ++rank) SetBit(seen_.data(), rank);
}

uint32_t BitWave::MaxThreadsFor(uint64_t states) {
  return std::clamp<size_t>(WordsFor(states) / kWordsForEachThread, 1, kMaxThreads);
}

void BitWave::AddThreads(uint64_t bytes_to_spare) {
  const size_t threads = std::min(budget_.limits().threads, MaxThreadsFor(graph_.size()));
  while (next_.size() < threads &&
         budget_.memory().Fits(words_ * sizeof(uint64_t) + bytes_to_spare)) {
    next_.emplace_back(words_, budget_);
  }
}

void BitWave::Seed(uint64_t rank) {
  if (HasBit(seen_.data(), rank)) return;
  SetBit(seen_.data(), rank);
  SetBit(layer_.data(), rank);
  if (list_.size() < max_listed_) list_.push_back(rank);
  ++layer_size_;
  ++seen_size_;
}

void BitWave::Restore(Steps depth, const uint64_t* seen, const uint64_t* layer) {
  const auto count = [](uint64_t sum, uint64_t bits) {
    return sum + (bits == 0 ? 0 : std::popcount(bits));
  };
  depth_ = depth;
  std::copy_n(seen, words_, seen_.data());
  std::copy_n(layer, words_, layer_.data());
  seen_size_ =
      std::accumulate(seen, seen + words_, uint64_t{0}, count) - (64 * words_ - graph_.size());
  layer_size_ = std::accumulate(layer, layer + words_, uint64_t{0}, count);
}

bool BitWave::Advance() {
  budget_.Count(layer_size_);
  if (budget_.stopped()) return false;
  if (thin()) {
    AdvanceThin();
  } else {
    AdvanceThick();
  }
  ++depth_;
  return !budget_.stopped();
}

void BitWave::AdvanceThin() {
  const std::vector<uint64_t> from = std::exchange(list_, {});
  for (const uint64_t rank : from) layer_[rank / 64] = 0;

  layer_size_ = 0;
  std::vector<uint64_t> successors;
  for (size_t i = 0; i < from.size() && budget_.Tick(); ++i) {
    graph_.Successors(from[i], successors);
    for (const uint64_t rank : successors) Seed(rank);
  }
}

void BitWave::AdvanceThick() {
  // Near the end it is less work to ask each unseen state whether it borders the layer.
  const bool backwards = graph_.can_gather() && graph_.size() - seen_size_ < layer_size_;
  ForEachBlock([&](size_t member, size_t begin, size_t end) {
    if (backwards) {
      graph_.Gather(seen_.data(), layer_.data(), begin, end, next_[0].data());
    } else {
      graph_.Spread(layer_.data(), begin, end, next_[member].data());
    }
  });
  std::atomic<uint64_t> size = 0;
  ForEachBlock([&](size_t /*member*/, size_t begin, size_t end) {
    if (const uint64_t found = Merge(begin, end); found > 0) size += found;
  });
  layer_size_ = size;
  seen_size_ += size;
  list_.clear();
  if (layer_size_ > max_listed_ || layer_size_ == 0) return;
  std::vector<uint64_t> list;
  ForEachWord([&](size_t word, uint64_t bits) {
    ForEachBit(word, bits, [&](uint64_t rank) { list.push_back(rank); });
  });
  list_ = std::move(list);
}

// Makes the new layer of what the threads found, and clears their arrays. A cache line at a time,
// since most are empty, and one that is only read need not be written back.
uint64_t BitWave::Merge(size_t begin, size_t end) {
  uint64_t count = 0;
  for (size_t line = begin; line < end; line += kLine) {
    std::array<uint64_t, kLine> found{};
    uint64_t any = 0;
    for (Bits& next : next_) {
      uint64_t here = 0;
      for (size_t i = 0; i < kLine; ++i) here |= next[line + i];
      if (here == 0) continue;
      for (size_t i = 0; i < kLine; ++i) found[i] |= std::exchange(next[line + i], 0);
      any |= here;
    }
    for (size_t i = 0; i < kLine; ++i) any |= layer_[line + i];
    if (any == 0) continue;
    for (size_t i = 0; i < kLine; ++i) {
      found[i] &= ~seen_[line + i];
      seen_[line + i] |= found[i];
      layer_[line + i] = found[i];
    }
    count += CountBits(found);
  }
  return count;
}

void BitWave::ForEachBlock(const std::function<void(size_t, size_t, size_t)>& work) {
  // Threads take several blocks at once, or they would fight over the counter and the prefetcher.
  const size_t stride = kBlockWords * std::clamp<size_t>(words_ / kBlockWords / 256, 1, 32);
  std::atomic<size_t> claimed = 0;
  RunTeam(next_.size(), budget_, [&](size_t member, Budget& budget) {
    for (size_t share = claimed.fetch_add(stride); share < words_;
         share = claimed.fetch_add(stride)) {
      for (size_t begin = share; begin < std::min(share + stride, words_); begin += kBlockWords) {
        if (!budget.Poll()) return;
        work(member, begin, std::min(begin + kBlockWords, words_));
      }
    }
  });
}

std::vector<uint64_t> BitWave::Least(size_t count) const {
  std::vector<uint64_t> ranks = thin() ? list_ : std::vector<uint64_t>();
  for (size_t word = 0; !thin() && word < words_ && ranks.size() < count; ++word) {
    ForEachBit(word, layer_[word], [&](uint64_t rank) { ranks.push_back(rank); });
  }
  const auto end = ranks.begin() + static_cast<ptrdiff_t>(std::min(count, ranks.size()));
  std::partial_sort(ranks.begin(), end, ranks.end());
  return {ranks.begin(), end};
}

bool BitWave::ForEachWord(const std::function<void(size_t, uint64_t)>& visit) {
  if (thin()) {
    for (size_t i = 0; i < list_.size() && budget_.Tick(); ++i) {
      visit(list_[i] / 64, uint64_t{1} << list_[i] % 64);
    }
    return !budget_.stopped();
  }
  for (size_t word = 0; word < words_; ++word) {
    if (word % kBlockWords == 0 && !budget_.Poll()) return false;
    if (layer_[word] != 0) visit(word, layer_[word]);
  }
  return true;
}

}  // namespace puzzled::internal
