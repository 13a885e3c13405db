#include "puzzled/tables.h"

#include <algorithm>
#include <vector>

#include "gtest/gtest.h"
#include "puzzled/internal/tables/builder.h"

namespace puzzled::internal {
namespace {

// Flip bits until none is set.
struct Hypercube {
  static constexpr bool kReversible = true;
  static constexpr int kBits = 12;
  using State = uint32_t;

  std::atomic<int>* expansions;

  static State Start() { return 0; }
  static State Goal() { return 0; }
  void Moves(State state, auto move) const {
    if (++*expansions == 0) throw std::runtime_error("the process dies here");
    for (int bit = 0; bit < kBits; ++bit) move(state ^ 1U << bit);
  }
  static uint64_t StateCount() { return 1 << kBits; }
  static uint64_t Rank(State state) { return state; }
  static State Unrank(uint64_t rank) { return static_cast<State>(rank); }
};

constexpr int kAll = 1 << Hypercube::kBits;

// A host whose one table has to be built each time, and which remembers its draft.
std::vector<uint8_t> memory;
std::vector<uint8_t> saved_draft;
constexpr puzzled_table_host kHost = {
    .size = sizeof kHost,
    .open =
        [](puzzled_table* table) {
          memory = saved_draft;
          memory.resize(table->bytes + table->draft_bytes);
          table->data = memory.data();
          return PUZZLED_TABLE_BUILD;
        },
    .save_draft = [](const puzzled_table* /*table*/) { saved_draft = memory; },
    .finish = [](puzzled_table* /*table*/) { return 1; },
    .close = [](puzzled_table* /*table*/) {}};

// Checks the table, and returns the expansions that it took.
int Build(const TableHome& home, bool draft = false, int expansions_to_live = 0) {
  std::atomic<int> expansions = -expansions_to_live;
  BuildStatus status = {.draft_wanted = draft};
  const auto make_graph = [&] {
    return MakeTableGraph(std::make_shared<const Hypercube>(Hypercube{&expansions}));
  };
  const TableOrder order = {"key", kAll, kAll, home};
  const std::unique_ptr<HostedTable> table = OpenTable(order);
  BuildTable(order, make_graph, *table, status);
  for (uint32_t state = 0; state < kAll; ++state) {
    EXPECT_EQ(table->data()[state], std::popcount(state));
  }
  return expansions;
}

TEST(TableBuilder, WorksWithNoHost) { EXPECT_EQ(Build({}), kAll); }

TEST(TableBuilder, GoesOnFromADraft) {
  const TableHome home = {&kHost, /*time_to_save=*/std::chrono::seconds(1)};
  // Each try saves one more layer, and dies before the end.
  for (int tries = 0; tries < 3; ++tries) {
    EXPECT_THROW(Build(home, /*draft=*/true, 1000), std::runtime_error);
  }
  EXPECT_EQ(Build(home), kAll - 1 - 12 - 66);
}

}  // namespace
}  // namespace puzzled::internal
