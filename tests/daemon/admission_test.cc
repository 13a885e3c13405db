#include "daemon/pool/admission.h"

#include <list>
#include <optional>

#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace puzzled::daemon {
namespace {

using ::testing::HasSubstr;
using Decision = std::optional<absl::StatusOr<std::unique_ptr<Place>>>;

class AdmissionTest : public ::testing::Test {
 protected:
  void Open(const Admission::Options& options) { admission_.emplace(options); }

  // The decision stays empty for as long as the call waits.
  Decision& Apply(Admission::Applicant applicant) {
    Decision& decision = decisions_.emplace_back();
    applicant.on_decision = [&decision](auto place) { decision = std::move(place); };
    admission_->Apply(std::move(applicant));
    return decision;
  }

  static bool HasPlace(const Decision& decision) { return decision && decision->ok(); }

  static std::string Refusal(const Decision& decision) {
    const bool refused = decision && absl::IsUnavailable(decision->status());
    return refused ? std::string(decision->status().message()) : "not refused";
  }

  // Leaving lets others in, so this goes on until none has a place.
  void TearDown() override {
    while (admission_->counts().running > 0) {
      for (Decision& decision : decisions_) decision.reset();
    }
  }

  std::optional<Admission> admission_;
  std::list<Decision> decisions_;
};

TEST_F(AdmissionTest, KeepsAQuarterOfThePlacesFromAnyOneSolver) {
  Open({.max_calls = 4, .max_queue = 0});
  for (int i = 0; i < 3; ++i) EXPECT_TRUE(HasPlace(Apply({"slow"})));
  EXPECT_THAT(Refusal(Apply({"slow"})), HasSubstr("--max-queue 0"));
  EXPECT_TRUE(HasPlace(Apply({"quick"})));
}

TEST_F(AdmissionTest, GivesAFreedPlaceToTheSolverWithTheFewest) {
  Open({.max_calls = 4});
  Decision& first = Apply({"a"});
  Decision& second = Apply({"b"});
  Apply({"b"});
  Apply({"a"});
  const Decision& older = Apply({"b"});
  const Decision& newer = Apply({"c"});
  EXPECT_TRUE(admission_->IsWanted("a"));
  EXPECT_EQ(admission_->counts().queued, 2);
  first.reset();
  EXPECT_TRUE(HasPlace(newer));
  EXPECT_FALSE(older.has_value());
  second.reset();
  EXPECT_TRUE(HasPlace(older));
  EXPECT_FALSE(admission_->IsWanted("a"));
}

TEST_F(AdmissionTest, HasPlacesForTrialsThatLongCallsCannotTake) {
  Open({.max_calls = 1});
  Decision& regular = Apply({"a", /*takes_trial=*/true});
  EXPECT_FALSE(regular.value().value()->is_trial());
  const Decision& long_call = Apply({"a"});
  Decision& trial = Apply({"a", /*takes_trial=*/true});
  EXPECT_TRUE(trial.value().value()->is_trial());
  const Decision& next_trial = Apply({"a", /*takes_trial=*/true});
  EXPECT_FALSE(next_trial.has_value());

  trial.reset();
  EXPECT_TRUE(HasPlace(next_trial));
  EXPECT_FALSE(long_call.has_value());
  regular.reset();
  EXPECT_TRUE(HasPlace(long_call));
}

TEST_F(AdmissionTest, AFullQueueOfLongCallsLeavesRoomToWaitForATrial) {
  Open({.max_calls = 1, .max_queue = 1});
  for (int i = 0; i < 2; ++i) Apply({"a", /*takes_trial=*/true});
  EXPECT_FALSE(Apply({"a"}).has_value());
  EXPECT_THAT(Refusal(Apply({"a"})), HasSubstr("is full"));
  EXPECT_FALSE(Apply({"a", /*takes_trial=*/true}).has_value());
}

TEST_F(AdmissionTest, BoundsTheBytesThatWaitButLetsSmallCallsIn) {
  Open({.max_calls = 1, .max_queue_bytes = 4 << 20});
  Decision& running = Apply({"a"});
  for (int i = 0; i < 3; ++i) EXPECT_FALSE(Apply({.solver = "a", .bytes = 1 << 20}).has_value());
  EXPECT_THAT(Refusal(Apply({.solver = "a", .bytes = 1 << 20})), HasSubstr("already hold 3 MiB"));
  EXPECT_FALSE(Apply({.solver = "b", .bytes = 1 << 20}).has_value());
  EXPECT_THAT(Refusal(Apply({.solver = "b", .bytes = 1 << 20})), HasSubstr("already hold 4 MiB"));
  EXPECT_FALSE(Apply({.solver = "b", .bytes = 100}).has_value());
  running.reset();
  EXPECT_FALSE(Apply({.solver = "b", .bytes = 1 << 19}).has_value());
}

TEST_F(AdmissionTest, AWaiterLeavesWhenItIsCancelledOrHasWaitedTooLong) {
  Open({.max_calls = 1, .max_wait = std::chrono::hours(1)});
  Apply({"a"});
  const Decision& gone = Apply({.solver = "a", .cancelled = [] { return true; }});
  const Decision& old = Apply({.solver = "a", .arrival = Clock::now() - std::chrono::hours(2)});
  const Decision& patient = Apply({"a"});
  admission_->Sweep();
  EXPECT_TRUE(absl::IsCancelled(gone.value().status()));
  EXPECT_THAT(Refusal(old), HasSubstr("--max-queue-wait 1h"));
  EXPECT_FALSE(patient.has_value());
}

TEST_F(AdmissionTest, SharesTheThreadsBetweenCalls) {
  Open({.threads = 8});
  const auto enter = [&](const char* solver) { return admission_->TryEnter(solver, false); };
  std::unique_ptr<Place> first = enter("a");
  const std::unique_ptr<Place> second = enter("b");
  EXPECT_EQ(first->TakeThreads(6), 6);
  EXPECT_EQ(second->TakeThreads(6), 2);
  EXPECT_EQ(enter("c")->TakeThreads(6), 1);
  first->GiveUpThreads();
  EXPECT_EQ(second->TakeThreads(5), 5);
  EXPECT_EQ(first->TakeThreads(6), 3);
  first.reset();
  EXPECT_EQ(enter("c")->TakeThreads(100, /*elsewhere=*/1), 2);
}

TEST_F(AdmissionTest, RefusesNewCallsOnceItIsClosed) {
  Open({});
  admission_->Close();
  EXPECT_THAT(Refusal(Apply({"a"})), HasSubstr("shutting down"));
  EXPECT_EQ(admission_->TryEnter("a", true), nullptr);
}

}  // namespace
}  // namespace puzzled::daemon
