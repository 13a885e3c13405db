#include "puzzled/internal/tables/builder.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "absl/cleanup/cleanup.h"
#include "common/huge_pages.h"
#include "puzzled/internal/budget/platform.h"
#include "puzzled/internal/budget/team.h"
#include "puzzled/internal/waves/bit_wave.h"
#include "puzzled/tables.h"

namespace puzzled::internal {
namespace {

[[noreturn]] void Fail(const TableOrder& order, const char* fault) {
  throw std::runtime_error("the table \"" + order.key + "\" " + fault);
}

// A draft follows the table's entries, at the next whole word. It has the wave's depth, which is 0
// if nothing was saved, then the states that the wave has seen, and then its layer.
struct DraftLayout {
  explicit DraftLayout(const TableOrder& order)
      : offset((order.entries + 7) / 8 * 8),
        words(BitWave::WordsFor(order.states)),
        end(offset + (1 + 2 * words) * sizeof(uint64_t)) {}

  uint64_t offset;
  uint64_t words;
  uint64_t end;
};

class Builder {
 public:
  Builder(const TableOrder& order, const RankedGraph& graph, HostedTable& table)
      : order_(order),
        table_(table),
        layout_(order),
        graph_(graph),
        budget_({.threads = table.grant().threads}),
        wave_(graph_, budget_) {}

  void Build(BuildStatus& status) {
    if (budget_.stopped()) Fail(order_, "is too large");
    wave_.AddThreads();
    if (!RestoreDraft()) {
      std::fill_n(table_.data(), order_.entries, Table::kUnreachable);
      const std::vector<uint64_t> goals = graph_.Goals().value();
      for (const uint64_t goal : goals) wave_.Seed(goal);
    }
    while (wave_.layer_size() > 0) {
      if (wave_.depth() == Table::kUnreachable) {
        if (order_.may_be_deep) return;
        Fail(order_, "has distances over 254");
      }
      RecordLayer();
      status.depth = wave_.depth();
      status.states += wave_.layer_size();
      status.Report();
      if (!wave_.Advance()) Fail(order_, "is too large");
      if (status.draft_wanted) {
        SaveDraft();
        status.draft_wanted = false;
      }
    }
  }

 private:
  void RecordLayer() {
    const auto depth = static_cast<uint8_t>(wave_.depth());
    const uint64_t entries = order_.entries;
    uint8_t* const distances = table_.data();
    wave_.ForEachWord([&](size_t word, uint64_t bits) {
      ForEachBit(word, bits, [&](uint64_t rank) {
        uint8_t& entry = distances[rank < entries ? rank : rank % entries];
        entry = std::min(entry, depth);
      });
    });
  }

  // Null if the table has no room for one.
  uint64_t* Draft() const {
    if (table_.grant().draft_bytes == 0) return nullptr;
    return reinterpret_cast<uint64_t*>(table_.data() + layout_.offset);
  }

  void SaveDraft() {
    uint64_t* const draft = Draft();
    if (draft == nullptr) return;
    draft[0] = wave_.depth();
    std::copy_n(wave_.seen().data(), layout_.words, draft + 1);
    std::copy_n(wave_.layer().data(), layout_.words, draft + 1 + layout_.words);
    table_.SaveDraft();
  }

  bool RestoreDraft() {
    const uint64_t* const draft = Draft();
    if (draft == nullptr || draft[0] == 0) return false;
    wave_.Restore(static_cast<Steps>(draft[0]), draft + 1, draft + 1 + layout_.words);
    return true;
  }

  const TableOrder& order_;
  HostedTable& table_;
  const DraftLayout layout_;
  const RankedGraph& graph_;
  Budget budget_;
  BitWave wave_;
};

// The kernel has to clear them all, so the threads share the work.
void AskForHugePages(uint8_t* data, size_t size, uint32_t threads) {
  const size_t share = (size / threads / kHugePageBytes + 1) * kHugePageBytes;
  Budget unlimited;
  RunTeam(threads, unlimited, [&](size_t member, Budget& /*budget*/) {
    const size_t begin = std::min(member * share, size);
    platform::MoveToHugePages(data + begin, std::min(share, size - begin));
  });
}

}  // namespace

std::unique_ptr<HostedTable> OpenTable(const TableOrder& order) {
  puzzled_table request{};
  request.bytes = order.entries;
  request.threads = order.threads;
  if (order.fill) return std::make_unique<HostedTable>(order.home.host, order.key, request);

  if (order.threads > 0 && order.states > BitWave::kMaxStates) Fail(order, "is too large");
  const bool saves_drafts = order.home.time_to_save.count() > 0;
  if (saves_drafts) request.draft_bytes = DraftLayout(order).end - order.entries;
  request.work_bytes = BitWave::BytesFor(order.states);
  request.thread_bytes = BitWave::WordsFor(order.states) * sizeof(uint64_t);
  request.threads = std::min(order.threads, BitWave::MaxThreadsFor(order.states));
  return std::make_unique<HostedTable>(order.home.host, order.key, request);
}

void BuildTable(const TableOrder& order, const MakeGraph& make_graph, HostedTable& table,
                BuildStatus& status) {
  ++tables_being_built;
  const absl::Cleanup uncount = [] { --tables_being_built; };
  if (order.fill) {
    AskForHugePages(table.data(), order.entries, table.grant().threads);
    auto* const words = reinterpret_cast<uint64_t*>(table.data());
    order.fill({words, order.entries / sizeof(uint64_t)}, table.grant().threads, status);
  } else {
    Builder(order, *make_graph(), table).Build(status);
  }
  if (!table.Finish()) Fail(order, "could not be shared");
}

}  // namespace puzzled::internal
