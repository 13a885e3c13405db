#include "daemon/tables/table_store.h"

#include <sys/mman.h>

#include <optional>

#include "gtest/gtest.h"
#include "puzzled/abi.h"
#include "tests/harness/process.h"

namespace puzzled::daemon {
namespace {

// Each table has 100 bytes, and takes 50 more to build for each thread.
class TableStoreTest : public ::testing::Test {
 protected:
  void Start(uint64_t max_memory, uint32_t threads) {
    store_.emplace(TableStore::Options{max_memory, threads, cache_.path()});
  }

  TableStore::Answer Ask(TableUser& user, TableRequest::Kind kind, const std::string& key,
                         uint32_t threads = 1) {
    return store_->Handle(user, {kind, threads, 100, draft_bytes_, 50, 50}, key);
  }

  int Open(TableUser& user, const std::string& key) {
    return Ask(user, TableRequest::kOpen, key).reply.answer;
  }

  TableStore::Answer AwaitOpen(TableUser& user, const std::string& key) {
    TableStore::Answer answer;
    EXPECT_TRUE(testing::Eventually([&] {
      answer = Ask(user, TableRequest::kOpen, key);
      return answer.reply.answer != PUZZLED_TABLE_WAIT;
    }));
    return answer;
  }

  void Save(TableUser& user, TableRequest::Kind kind, const std::string& key) {
    Ask(user, kind, key);
    EXPECT_TRUE(testing::Eventually([&] {
      return Ask(user, TableRequest::kIsSaved, key).reply.answer == PUZZLED_TABLE_READY;
    }));
  }

  // The table begins with its key.
  void Build(TableUser& user, const std::string& key) {
    const TableStore::Answer answer = AwaitOpen(user, key);
    ASSERT_EQ(answer.reply.answer, PUZZLED_TABLE_BUILD);
    ASSERT_EQ(pwrite(answer.memory->descriptor(), key.data(), 1, 0), 1);
    Save(user, TableRequest::kFinish, key);
  }

  static char FirstByte(const TableStore::Answer& answer) {
    char byte = '?';
    EXPECT_EQ(pread(answer.memory->descriptor(), &byte, 1, 0), 1);
    return byte;
  }

  const testing::TemporaryFolder cache_;
  TableUser first_ = {"tiles", "build"};
  TableUser second_ = {"tiles", "build"};
  TableUser stranger_ = {"cube", "another build"};
  uint64_t draft_bytes_ = 0;
  std::optional<TableStore> store_;
};

TEST_F(TableStoreTest, LetsOneWorkerBuildATableAndTheOthersOnlyReadIt) {
  Start(1000, 4);
  EXPECT_EQ(Open(first_, "a"), PUZZLED_TABLE_BUILD);
  EXPECT_EQ(store_->bytes(), 150);
  EXPECT_EQ(Open(second_, "a"), PUZZLED_TABLE_WAIT);
  EXPECT_EQ(Ask(second_, TableRequest::kFinish, "a").memory, nullptr);
  Save(first_, TableRequest::kFinish, "a");
  EXPECT_EQ(store_->bytes(), 100);

  const TableStore::Answer answer = Ask(second_, TableRequest::kOpen, "a");
  ASSERT_EQ(answer.reply.answer, PUZZLED_TABLE_READY);
  EXPECT_EQ(pwrite(answer.memory->descriptor(), "x", 1, 0), -1);
  EXPECT_EQ(mmap(nullptr, 100, PROT_WRITE, MAP_SHARED, answer.memory->descriptor(), 0), MAP_FAILED);
  EXPECT_EQ(Open(stranger_, "a"), PUZZLED_TABLE_BUILD) << "another build has tables of its own";
}

TEST_F(TableStoreTest, GivesTheWorkOfADeadBuilderToAnother) {
  Start(1000, 1);
  EXPECT_EQ(Open(first_, "a"), PUZZLED_TABLE_BUILD);
  store_->Forget(first_);
  EXPECT_EQ(store_->bytes(), 0);
  EXPECT_EQ(Open(second_, "a"), PUZZLED_TABLE_BUILD);
}

TEST_F(TableStoreTest, HoldsBuildsToTheThreadsButLetsEachSolverHaveOne) {
  Start(1000, 3);
  EXPECT_EQ(Ask(first_, TableRequest::kOpen, "a", 2).reply.threads, 2);
  EXPECT_EQ(Ask(second_, TableRequest::kOpen, "b", 2).reply.threads, 1);
  EXPECT_EQ(Open(second_, "c"), PUZZLED_TABLE_WAIT);
  EXPECT_EQ(Open(stranger_, "a"), PUZZLED_TABLE_BUILD);
  EXPECT_EQ(Open(stranger_, "b"), PUZZLED_TABLE_WAIT);
  EXPECT_EQ(store_->building_threads(), 4);
}

TEST_F(TableStoreTest, GrantsOnlyTheThreadsWhoseMemoryFits) {
  Start(220, 8);
  EXPECT_EQ(Ask(first_, TableRequest::kOpen, "a", 8).reply.threads, 2);
  EXPECT_EQ(first_.work_bytes, 100);
}

TEST_F(TableStoreTest, RefusesWhatCanNeverFit) {
  Start(149, 1);
  EXPECT_EQ(Open(first_, "a"), PUZZLED_TABLE_NO_ROOM);
  const TableRequest wraps = {TableRequest::kOpen, 1, 10, 0, ~uint64_t{0}, 0};
  EXPECT_EQ(store_->Handle(first_, wraps, "a").reply.answer, PUZZLED_TABLE_NO_ROOM);
}

TEST_F(TableStoreTest, MakesRoomByRetiringAWorkerAndLoadsItsTableAgainFromDisk) {
  Start(200, 1);
  Build(first_, "a");
  EXPECT_EQ(Open(second_, "b"), PUZZLED_TABLE_CROWDED);
  EXPECT_TRUE(first_.should_retire);
  store_->Forget(first_);
  Build(second_, "b");
  const TableStore::Answer answer = AwaitOpen(second_, "a");
  ASSERT_EQ(answer.reply.answer, PUZZLED_TABLE_READY);
  EXPECT_EQ(FirstByte(answer), 'a');
  EXPECT_EQ(store_->bytes(), 200);
}

TEST_F(TableStoreTest, FreesATableThatAWorkerOnlySaysItHasClosed) {
  Start(200, 1);
  Build(first_, "a");
  const FileDescriptor kept(dup(Ask(first_, TableRequest::kOpen, "a").memory->descriptor()));
  Ask(first_, TableRequest::kClose, "a");
  EXPECT_EQ(Open(first_, "b"), PUZZLED_TABLE_BUILD);
  EXPECT_TRUE(testing::Eventually([&] { return lseek(kept.get(), 0, SEEK_END) == 0; }));
}

TEST_F(TableStoreTest, NeverLetsTwoWorkersWaitForEachOthersRoom) {
  Start(300, 2);
  Build(first_, "a");
  Build(second_, "b");
  EXPECT_EQ(Open(first_, "c"), PUZZLED_TABLE_CROWDED);
  EXPECT_EQ(Open(second_, "d"), PUZZLED_TABLE_NO_ROOM);
}

TEST_F(TableStoreTest, HasADamagedFileBuiltAgain) {
  Start(1000, 1);
  Build(first_, "a");
  testing::WriteFile(std::filesystem::directory_iterator(cache_.path())->path(), "damaged");
  Start(1000, 1);
  Build(second_, "a");
  Start(1000, 1);
  EXPECT_EQ(FirstByte(AwaitOpen(first_, "a")), 'a');
}

TEST_F(TableStoreTest, GivesALaterBuilderTheDraftAndThenDeletesIt) {
  draft_bytes_ = 20;
  Start(1000, 1);
  ASSERT_EQ(pwrite(AwaitOpen(first_, "a").memory->descriptor(), "d", 1, 0), 1);
  Save(first_, TableRequest::kSaveDraft, "a");
  Start(1000, 1);
  const TableStore::Answer answer = AwaitOpen(second_, "a");
  EXPECT_EQ(answer.reply.answer, PUZZLED_TABLE_BUILD);
  EXPECT_EQ(FirstByte(answer), 'd');
  Save(second_, TableRequest::kFinish, "a");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(cache_.path()), {}), 1);
}

}  // namespace
}  // namespace puzzled::daemon
