#include "puzzled/tables.h"

#include <filesystem>
#include <fstream>
#include <future>

#include "gtest/gtest.h"
#include "puzzled/internal/tables/builder.h"

namespace puzzled::internal {
namespace {

namespace fs = std::filesystem;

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

class TablesTest : public ::testing::Test {
 protected:
  static constexpr int kAll = 1 << Hypercube::kBits;

  TablesTest() { fs::create_directories(folder_); }
  ~TablesTest() override { fs::remove_all(folder_); }

  // Checks the table, and returns the expansions that it took: none if it came from the cache.
  int Fetch(const std::string& build = "build", bool draft = false, int expansions_to_live = 0) {
    std::atomic<int> expansions = -expansions_to_live;
    std::atomic<bool> draft_wanted = draft;
    const auto make_graph = [&] {
      return std::make_unique<RankedGraphOf<Hypercube>>(Hypercube{&expansions});
    };
    const BuiltTable table = FetchTable({"key", kAll, make_graph, folder_ / build}, draft_wanted);
    for (uint32_t state = 0; state < kAll; ++state)
      EXPECT_EQ(table.bytes.get()[state], std::popcount(state));
    return expansions;
  }

  std::vector<fs::path> Files() const { return {fs::directory_iterator(folder_), {}}; }

  const fs::path folder_ =
      fs::temp_directory_path() / ("puzzled-tables-" + std::to_string(getpid()));
};

TEST_F(TablesTest, AreBuiltOnceForEachBuild) {
  EXPECT_EQ(Fetch(), kAll);
  EXPECT_EQ(Fetch(), 0);
  const fs::path stale = Files().at(0);
  EXPECT_EQ(Fetch("other"), kAll);
  for (const fs::path& file : Files()) {
    if (file != stale) fs::copy_file(stale, file, fs::copy_options::overwrite_existing);
  }
  EXPECT_EQ(Fetch("other"), kAll) << "another build's file must not pass under this one's name";
}

TEST_F(TablesTest, AnyDamageCostsARebuild) {
  Fetch();
  const fs::path file = Files().at(0);
  const auto size = static_cast<int>(fs::file_size(file));
  for (const int offset : {0, 14, 17, 25, 40, 64, size - 1}) {
    std::fstream stream(file, std::ios::in | std::ios::out | std::ios::binary);
    const int byte = stream.seekg(offset).get();
    stream.seekp(offset).put(static_cast<char>(byte ^ 1)).flush();
    EXPECT_EQ(Fetch(), kAll) << offset;
  }
  for (const int new_size : {0, size - 1, size + 1}) {
    fs::resize_file(file, new_size);
    EXPECT_EQ(Fetch(), kAll) << new_size;
  }
  EXPECT_EQ(Fetch(), 0);
}

TEST_F(TablesTest, NoticeAWriteToAFileThatIsInUse) {
  Fetch();
  const auto mapped = CachedBytes::Open(folder_ / "build", "key", kAll);
  EXPECT_TRUE(mapped->IsUntouched());
  fs::resize_file(Files().at(0), 10);
  EXPECT_FALSE(mapped->IsUntouched());
}

TEST_F(TablesTest, WorkWithACacheThatCannotBeWritten) {
  std::ofstream(folder_ / "file").put('x');
  EXPECT_EQ(Fetch("file/build"), kAll);
}

TEST_F(TablesTest, MayBeBuiltBySeveralAtOnce) {
  std::vector<std::future<int>> builders(6);
  for (std::future<int>& builder : builders)
    builder = std::async(std::launch::async, [&] { return Fetch(); });
  builders.clear();
  EXPECT_EQ(Files().size(), 1);
  EXPECT_EQ(Fetch(), 0);
}

TEST_F(TablesTest, GoOnFromADraft) {
  // Each try saves one more layer, and dies before the end.
  for (int tries = 0; tries < 3; ++tries)
    EXPECT_THROW(Fetch("build", /*draft=*/true, 1000), std::runtime_error);
  EXPECT_EQ(Fetch(), kAll - 1 - 12 - 66);
  EXPECT_EQ(Files().size(), 1);
}

}  // namespace
}  // namespace puzzled::internal
