// How judges lay out a folder of tests.

#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"

namespace puzzled::client {

// The inputs at or below `root`, with 2 before 10. A `root` that is no folder is its own input.
absl::StatusOr<std::vector<std::filesystem::path>> FindInputs(const std::filesystem::path& root);

// The file with an input's answers: 1.ans or 1.out for 1.in, 01.a for 01, output1.txt for
// input1.txt, and out/1.txt for in/1.txt.
std::optional<std::filesystem::path> FindAnswers(const std::filesystem::path& input);

}  // namespace puzzled::client
