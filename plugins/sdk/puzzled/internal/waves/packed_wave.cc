#include "puzzled/internal/waves/packed_wave.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/strings/string_view.h"
#include "puzzled/internal/budget/team.h"

namespace puzzled::internal {
namespace {

// Larger bins mean that a shard is brought into the cache less often.
constexpr uint64_t kMaxBinBytes = uint64_t{32} << 20;

// The records that are expanded at once. Their successors stay in the nearest cache.
constexpr size_t kExpandedAtOnce = 64;

// In a smaller layer, starting a thread costs more than it saves.
constexpr uint64_t kRecordsForEachThread = 4096;
constexpr size_t kMaxSorters = 16;

}  // namespace

PackedWave::PackedWave(PackedGraph& graph, const std::vector<uint64_t>& start, Budget& budget)
    : graph_(graph), budget_(budget), words_(graph.words()), pool_(budget) {
  for (size_t shard = 0; shard < Shard::kCount; ++shard) shards_.emplace_back(words_, pool_);

  const size_t threads = std::min<size_t>(budget.limits().threads, kMaxSorters);
  const size_t row_bytes = Shard::kCount * words_ * sizeof(uint64_t);
  // An odd size keeps the ends of the bins in different sets of the cache.
  bin_size_ = std::min(kMaxBinBytes, pool_.limit() / 8) / threads / row_bytes | 9;
  for (size_t member = 0; member < threads; ++member) {
    MappedPages& bins = sorters_.emplace_back(pool_).bins;
    if (bins.Reserve(bin_size_ * row_bytes)) bins.PreferHugePages();
  }

  Shard& first = shards_[Shard::Of(RecordShape<0>{words_}.Hash(start.data()))];
  first.Add<0>(start.data(), 1);
  first.BeginLayer(/*forget=*/false);
  pool_.Settle();
}

uint64_t PackedWave::layer_size() const {
  uint64_t size = 0;
  for (const Shard& shard : shards_) size += shard.layer_size();
  return size;
}

PackedWave::Outcome PackedWave::Advance() {
  constexpr std::array kSweeps = {&PackedWave::Sweep<0>, &PackedWave::Sweep<1>,
                                  &PackedWave::Sweep<2>, &PackedWave::Sweep<3>};
  (this->*kSweeps[words_ < kSweeps.size() ? words_ : 0])();
  if (budget_.stopped()) return Outcome::kStopped;
  for (const Sorter& sorter : sorters_) {
    if (!sorter.misfit) continue;
    const uint64_t* const records = shards_[sorter.shard].layer() + sorter.next * words_;
    return graph_.Widen(records, sorter.end - sorter.next) ? Outcome::kWidened : Outcome::kTooWide;
  }
  ended_ = absl::c_all_of(shards_, [](const Shard& shard) { return shard.next_layer_size() == 0; });
  if (ended_) return Outcome::kAdvanced;
  const size_t members = TeamSize();
  RunTeam(members, budget_, [&](size_t member, Budget& /*budget*/) {
    for (size_t shard = member; shard < Shard::kCount; shard += members) {
      shards_[shard].BeginLayer(/*forget=*/graph_.reversible());
    }
  });
  return Outcome::kAdvanced;
}

size_t PackedWave::TeamSize() const {
  return std::min<size_t>(layer_size() / kRecordsForEachThread + 1, sorters_.size());
}

template <size_t kWords>
void PackedWave::Sweep() {
  const size_t members = TeamSize();
  const auto has_work = [](const Sorter& sorter) {
    return sorter.sorted < sorter.found || sorter.next < sorter.end;
  };
  shards_to_expand_ = 0;
  do {
    RunTeam(members, budget_,
            [&](size_t member, Budget& budget) { FillBins<kWords>(sorters_[member], budget); });
    if (absl::c_any_of(sorters_, [](const Sorter& sorter) { return sorter.misfit; })) return;
    shards_to_fill_ = 0;
    RunTeam(members, budget_,
            [&](size_t /*member*/, Budget& budget) { EmptyBins<kWords>(members, budget); });
    if (out_of_room_) budget_.Halt(Budget::Stop::kMemory);
  } while (pool_.Settle() && absl::c_any_of(sorters_, has_work));
}

// Until a bin is full, or there is nothing left of the layer.
template <size_t kWords>
void PackedWave::FillBins(Sorter& sorter, Budget& budget) {
  const RecordShape<kWords> shape = {words_};
  uint64_t* const bins = sorter.bins.as<uint64_t>();
  const size_t bin_size = bin_size_;
  do {
    const uint64_t* const successors = sorter.successors.data();
    const size_t found = sorter.found;
    for (size_t index = sorter.sorted; index < found; ++index) {
      const uint64_t* const record = successors + index * shape.size();
      const size_t shard = Shard::Of(shape.Hash(record));
      const size_t count = sorter.counts[shard];
      if (count == bin_size) {
        sorter.sorted = index;
        return;
      }
      uint64_t* const place = bins + (shard * bin_size + count) * shape.size();
      __builtin_prefetch(place + 16, /*rw=*/1);
      shape.Copy(record, place);
      sorter.counts[shard] = count + 1;
    }
    sorter.sorted = found;
  } while (ExpandSome(sorter, budget));
}

// False if it finds nothing more to expand, or cannot go on.
bool PackedWave::ExpandSome(Sorter& sorter, Budget& budget) {
  while (sorter.next == sorter.end) {
    const size_t shard = shards_to_expand_.fetch_add(1);
    if (shard >= Shard::kCount) return false;
    sorter.shard = shard;
    sorter.next = 0;
    sorter.end = shards_[shard].layer_size();
  }
  const size_t count = std::min(sorter.end - sorter.next, kExpandedAtOnce);
  budget.Count(count);
  if (!budget.Poll()) return false;
  const uint64_t* const records = shards_[sorter.shard].layer() + sorter.next * words_;
  const std::optional<size_t> found = graph_.Expand(records, count, sorter.successors);
  sorter.misfit = !found;
  if (!found) return false;
  sorter.next += count;
  sorter.sorted = 0;
  sorter.found = *found;
  return true;
}

template <size_t kWords>
void PackedWave::EmptyBins(size_t members, Budget& budget) {
  while (!out_of_room_ && budget.Tick()) {
    const size_t shard = shards_to_fill_.fetch_add(1);
    if (shard >= Shard::kCount) return;
    for (size_t member = 0; member < members; ++member) {
      Sorter& sorter = sorters_[member];
      const uint64_t* const bin = sorter.bins.as<uint64_t>() + shard * bin_size_ * words_;
      if (!shards_[shard].Add<kWords>(bin, sorter.counts[shard])) out_of_room_ = true;
      sorter.counts[shard] = 0;
    }
  }
}

std::vector<std::string> PackedWave::Least(size_t count) const {
  std::vector<absl::string_view> least;
  for (const Shard& shard : shards_) {
    for (size_t index = 0; index < shard.layer_size(); ++index) {
      const absl::string_view bytes(reinterpret_cast<const char*>(shard.layer() + index * words_),
                                    words_ * sizeof(uint64_t));
      least.insert(absl::c_upper_bound(least, bytes), bytes);
      if (least.size() > count) least.pop_back();
    }
  }
  std::vector<std::string> texts;
  texts.reserve(least.size());
  for (const absl::string_view bytes : least) {
    texts.push_back(graph_.Text(reinterpret_cast<const uint64_t*>(bytes.data())));
  }
  return texts;
}

}  // namespace puzzled::internal
