#pragma once

#include <cstddef>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "common/file_descriptor.h"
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

// Without the empty ones.
inline Words LinesOf(const std::string& text) {
  return absl::StrSplit(text, '\n', absl::SkipEmpty());
}

inline size_t CountOf(const std::string& text, const std::string& part) {
  return Words(absl::StrSplit(text, part)).size() - 1;
}

// All that comes before the end or an error.
inline std::string ReadToEnd(int descriptor) {
  std::string text;
  ReadAll(descriptor, text.max_size(), text);
  return text;
}

// Copies a test plugin into `folder`, made to tell the lie of that letter. Returns its path.
inline std::string WriteLiar(const TemporaryFolder& folder, const std::string& plugin,
                             const std::string& lie) {
  return folder.Write(plugin + ".so", absl::StrReplaceAll(ReadFile(TestPlugin(plugin)),
                                                          {{"the-lie-is-?", "the-lie-is-" + lie}}));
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
