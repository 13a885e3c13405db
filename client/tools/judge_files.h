// What the commands that make and check judge files share.

#pragma once

#include <optional>
#include <span>
#include <string>

#include "client/replay_call.h"

namespace puzzled::client {

// The seed given; or a new one, which it tells the user.
uint64_t ChooseSeed(std::optional<uint64_t> given);

// The cases, with the format's count or terminator.
std::string Framed(const v1::Format& format, uint64_t count, absl::string_view cases);
std::string JudgeFile(const v1::Format& format, std::span<const v1::TestCase> cases);

// The right output for a file that the solver itself made.
absl::StatusOr<std::string> AnswersTo(Connection& connection, const v1::ReplayStart& start,
                                      const std::string& input);

// Several lines: the case, what was expected, what came, why that is wrong, and a shortest path.
std::string ExplainDifference(const v1::Difference& difference);

}  // namespace puzzled::client
