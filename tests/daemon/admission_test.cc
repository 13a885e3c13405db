#include "daemon/pool/admission.h"

#include <atomic>
#include <future>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/harness/process.h"

namespace puzzled::daemon {
namespace {

using ::testing::HasSubstr;
using Entered = absl::StatusOr<Admission::Place>;

bool Never() { return false; }

// Returns once the call is in the queue.
std::future<Entered> Queue(Admission& admission, const std::string& solver) {
  auto waiting = std::make_shared<std::atomic<bool>>(false);
  std::future<Entered> entered = std::async(std::launch::async, [&admission, solver, waiting] {
    return admission.Enter(solver, [&] { return *waiting = true, false; });
  });
  EXPECT_TRUE(testing::Eventually([&] { return waiting->load(); }));
  return entered;
}

std::vector<Admission::Place> Take(Admission& admission, const std::vector<std::string>& solvers) {
  std::vector<Admission::Place> places;
  places.reserve(solvers.size());
  for (const std::string& solver : solvers)
    places.push_back(admission.Enter(solver, Never).value());
  return places;
}

TEST(Admission, KeepsAQuarterOfThePlacesFromAnyOneSolver) {
  Admission admission({.max_calls = 4, .max_queue = 0});
  const auto places = Take(admission, {"slow", "slow", "slow"});
  const absl::Status refused = admission.Enter("slow", Never).status();
  EXPECT_TRUE(absl::IsUnavailable(refused));
  EXPECT_THAT(std::string(refused.message()), HasSubstr("--max-queue 0"));
  EXPECT_TRUE(admission.Enter("quick", Never).ok());
}

TEST(Admission, GivesAFreedPlaceToTheSolverWithTheFewest) {
  Admission admission({.max_calls = 4, .max_wait = std::chrono::minutes(1)});
  auto places = Take(admission, {"a", "b", "b", "a"});
  std::future<Entered> older = Queue(admission, "b");
  std::future<Entered> newer = Queue(admission, "c");
  EXPECT_TRUE(admission.IsWanted("a"));
  places.pop_back();
  const Entered admitted = newer.get();
  EXPECT_TRUE(admitted.ok());
  EXPECT_EQ(older.wait_for(Duration()), std::future_status::timeout);
  places.clear();
  EXPECT_TRUE(older.get().ok());
  EXPECT_FALSE(admission.IsWanted("a"));
}

TEST(Admission, AWaiterLeavesWhenItIsCancelledOrHasWaitedTooLong) {
  Admission admission({.max_calls = 1, .max_wait = std::chrono::milliseconds(1)});
  const auto places = Take(admission, {"a"});
  EXPECT_TRUE(absl::IsCancelled(admission.Enter("a", [] { return true; }).status()));
  EXPECT_THAT(std::string(admission.Enter("a", Never).status().message()),
              HasSubstr("--max-queue-wait 1ms"));
  EXPECT_FALSE(admission.IsWanted("a"));
}

TEST(Admission, SharesTheThreadsBetweenCalls) {
  Admission admission({.threads = 8});
  Admission::Place first = admission.Enter("a", Never, 6).value();
  const Admission::Place second = admission.Enter("b", Never, 6).value();
  EXPECT_EQ(first->threads, 6);
  EXPECT_EQ(second->threads, 2);
  EXPECT_EQ(admission.Enter("c", Never, 6).value()->threads, 1);
  first.reset();
  EXPECT_EQ(admission.Enter("c", Never, 100).value()->threads, 6);
}

TEST(Admission, RefusesNewCallsOnceItDrains) {
  Admission admission({});
  admission.Drain(Duration());
  EXPECT_TRUE(absl::IsUnavailable(admission.Enter("a", Never).status()));
}

}  // namespace
}  // namespace puzzled::daemon
