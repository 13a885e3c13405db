#include "puzzled/internal/tables/builder.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <stdexcept>

#include "puzzled/internal/waves/bit_wave.h"
#include "puzzled/tables.h"

namespace puzzled::internal {
namespace {

// For building one table. No call is charged for it.
constexpr uint64_t kBuildMemory = uint64_t{2} << 30;

class Builder {
 public:
  explicit Builder(const TableOrder& order)
      : order_(order),
        budget_({.memory = kBuildMemory, .threads = order.threads, .for_tables = true}),
        table_(order.entries, budget_) {}

  const uint8_t* data() { return table_.data(); }

  void Build(std::atomic<bool>& draft_wanted) {
    const std::unique_ptr<RankedGraph> graph = order_.make_graph();
    if (graph->size() > BitWave::kMostStates) Fail("is too large");
    BitWave wave(*graph, budget_);
    if (budget_.stopped()) Fail("is too large");
    wave.AddThreads();
    if (!RestoreDraft(wave)) {
      std::fill_n(table_.data(), table_.size(), Table::kUnreachable);
      const std::vector<uint64_t> goals = graph->Goals().value();
      for (const uint64_t goal : goals) wave.Seed(goal);
    }
    while (wave.layer_size() > 0) {
      if (wave.depth() == Table::kUnreachable) Fail("has distances over 254");
      Record(wave);
      if (!wave.Advance()) Fail("is too large");
      if (draft_wanted) SaveDraft(wave), draft_wanted = false;
    }
    CachedBytes::Save(order_.cache_prefix, order_.key, {Bytes()});
    CachedBytes::Remove(order_.cache_prefix, DraftKey());
  }

 private:
  [[noreturn]] void Fail(const char* fault) const {
    throw std::runtime_error("the table \"" + order_.key + "\" " + fault);
  }

  void Record(BitWave& wave) {
    const auto depth = static_cast<uint8_t>(wave.depth());
    const uint64_t entries = order_.entries;
    wave.ForEachWord([&](size_t word, uint64_t bits) {
      ForEachBit(word, bits, [&](uint64_t rank) {
        uint8_t& entry = table_[rank < entries ? rank : rank % entries];
        entry = std::min(entry, depth);
      });
    });
  }

  std::span<const std::byte> Bytes() {
    return std::as_bytes(std::span(table_.data(), table_.size()));
  }
  std::string DraftKey() const { return "draft of " + order_.key; }

  void SaveDraft(const BitWave& wave) {
    const Steps depth = wave.depth();
    CachedBytes::Save(order_.cache_prefix, DraftKey(),
                      {std::as_bytes(std::span(&depth, 1)), std::as_bytes(wave.seen()),
                       std::as_bytes(wave.layer()), Bytes()});
  }

  bool RestoreDraft(BitWave& wave) {
    const size_t words = wave.seen().size();
    const size_t wave_bytes = (1 + 2 * words) * sizeof(uint64_t);
    const auto draft =
        CachedBytes::Open(order_.cache_prefix, DraftKey(), wave_bytes + table_.size());
    if (draft == nullptr) return false;
    const auto* saved = reinterpret_cast<const uint64_t*>(draft->data());
    wave.Restore(static_cast<Steps>(saved[0]), saved + 1, saved + 1 + words);
    std::memcpy(table_.data(), draft->data() + wave_bytes, table_.size());
    return true;
  }

  const TableOrder order_;
  Budget budget_;
  ZeroedArray<uint8_t> table_;
};

BuiltTable OpenCached(const TableOrder& order) {
  const auto file = CachedBytes::Open(order.cache_prefix, order.key, order.entries);
  if (file == nullptr) return {};
  return {{file, file->data()}, file};
}

}  // namespace

BuiltTable FetchTable(const TableOrder& order, std::atomic<bool>& draft_wanted) {
  if (BuiltTable cached = OpenCached(order); cached.file != nullptr) return cached;
  const auto builder = std::make_shared<Builder>(order);
  builder->Build(draft_wanted);
  // The file's pages are shared with the other workers; ours are not.
  if (BuiltTable cached = OpenCached(order); cached.file != nullptr) return cached;
  return {{builder, builder->data()}, nullptr};
}

}  // namespace puzzled::internal
