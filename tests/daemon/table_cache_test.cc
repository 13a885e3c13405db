#include "daemon/tables/table_cache.h"

#include <future>
#include <vector>

#include "daemon/tables/table_memory.h"
#include "gtest/gtest.h"
#include "tests/harness/files.h"

namespace puzzled::daemon {
namespace {

namespace fs = std::filesystem;

class TableCacheTest : public ::testing::Test {
 protected:
  void Save(const TableCache& cache, const std::string& name) const {
    const std::shared_ptr<TableMemory> memory = TableMemory::Make(table_.size());
    ASSERT_TRUE(WriteAll(memory->descriptor(), table_));
    cache.Save(name, memory->descriptor(), table_.size());
  }

  bool Loads(const std::string& name) const {
    const std::shared_ptr<TableMemory> memory = TableMemory::Make(table_.size());
    if (!cache_.Load(name, memory->descriptor(), table_.size())) return false;
    std::string loaded;
    ReadBlock(memory->descriptor(), table_.size(), loaded);
    EXPECT_TRUE(loaded == table_);
    return true;
  }

  std::vector<fs::path> Files() const { return {fs::directory_iterator(folder_.path()), {}}; }

  const std::string table_ = std::string(300'000, 'a') + "z";
  const testing::TemporaryFolder folder_;
  const TableCache cache_{folder_.path()};
};

TEST_F(TableCacheTest, KeepsEachBuildsTablesApart) {
  const std::string ours = TableCache::NameFor("build", "key", table_.size());
  const std::string theirs = TableCache::NameFor("other", "key", table_.size());
  Save(cache_, ours);
  EXPECT_TRUE(Loads(ours));
  EXPECT_FALSE(cache_.Has(theirs));
  fs::copy_file(Files().at(0), folder_.path() / (theirs + ".table"));
  EXPECT_TRUE(cache_.Has(theirs));
  EXPECT_FALSE(Loads(theirs)) << "another build's file must not pass under this one's name";
}

TEST_F(TableCacheTest, NoticesAnyDamage) {
  Save(cache_, "name");
  const fs::path file = Files().at(0);
  const std::string sound = testing::ReadFile(file);
  for (const size_t offset : std::vector<size_t>{0, 14, 17, 25, 40, 64, sound.size() - 1}) {
    std::string damaged = sound;
    damaged[offset] ^= 1;
    testing::WriteFile(file, damaged);
    EXPECT_FALSE(Loads("name")) << offset;
  }
  for (const std::string& resized :
       {std::string(), sound.substr(0, sound.size() - 1), sound + 'z'}) {
    testing::WriteFile(file, resized);
    EXPECT_FALSE(Loads("name")) << resized.size();
  }
  testing::WriteFile(file, sound);
  EXPECT_TRUE(Loads("name"));
}

TEST_F(TableCacheTest, DoesWithoutAFolderThatCannotBeWritten) {
  const TableCache broken(folder_.Write("file", "x"));
  Save(broken, "name");
  EXPECT_FALSE(broken.Has("name"));
}

TEST_F(TableCacheTest, KeepsItsTablesWhenOneIsTooLargeForIt) {
  constexpr uint64_t kHuge = uint64_t{3} << 30;
  Save(cache_, "small");
  cache_.Save("huge", TableMemory::Make(kHuge)->descriptor(), kHuge);
  EXPECT_FALSE(cache_.Has("huge"));
  EXPECT_TRUE(Loads("small"));
}

TEST_F(TableCacheTest, MayBeWrittenBySeveralAtOnce) {
  std::vector<std::future<void>> writers(6);
  for (std::future<void>& writer : writers) {
    writer = std::async(std::launch::async, [&] { Save(cache_, "name"); });
  }
  writers.clear();
  EXPECT_EQ(Files().size(), 1);
  EXPECT_TRUE(Loads("name"));
}

}  // namespace
}  // namespace puzzled::daemon
