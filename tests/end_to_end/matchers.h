#pragma once

#include <string>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/harness/daemon.h"

namespace puzzled::testing {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

// AddressSanitizer's own memory grows with the heap, so a tight bound says nothing beside it.
#ifdef __SANITIZE_ADDRESS__
inline constexpr bool kAllMemoryIsOurs = false;
#else
inline constexpr bool kAllMemoryIsOurs = true;
#endif

// Ended well, printed exactly this, and had nothing to say.
inline auto Prints(const std::string& out) { return ::testing::Eq(Finished{0, out, ""}); }

// Ended with `status` and a message that holds `words`, having printed exactly `out`.
inline auto Fails(int status, const std::string& words, const std::string& out = "") {
  return ::testing::AllOf(::testing::Field("status", &Finished::status, status),
                          ::testing::Field("err", &Finished::err, HasSubstr(words)),
                          ::testing::Field("out", &Finished::out, out));
}

MATCHER_P2(IsError, code, words, "") {
  *result_listener << arg.status();
  return arg.status().code() == code && absl::StrContains(arg.status().message(), words);
}

inline Finished RunPuzzle(const Words& arguments, const std::string& input = "") {
  return RunProgram(Puzzle(arguments), input);
}

inline std::string Repeated(const std::string& text, int count) {
  std::string repeated;
  for (int i = 0; i < count; ++i) repeated += text;
  return repeated;
}

inline const v1::SolveRequest kPrimes = Request("prime-path", {{"from", "1033"}, {"to", "8179"}});

// Far too long for a trial, so it needs a regular place.
inline const v1::SolveRequest kLongSolve = Request("hanoi", {{"discs", "12"}});
inline constexpr uint64_t kLongSolveSteps = 81;

inline v1::SolveRequest Rogue(const std::string& deed) {
  return Request("rogue", {{"deed", deed}});
}

// For flags with which the daemon exits at once.
inline Finished RunDaemon(const Words& flags) {
  return RunProgram(Words{BuildPath("bin/puzzled")} + flags);
}

}  // namespace puzzled::testing
