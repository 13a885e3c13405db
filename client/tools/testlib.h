// What a checker that is written with testlib takes and leaves.

#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "client/exit_status.h"

namespace puzzled::client {

// Beside 0 for a right answer and 1 for a wrong one.
inline constexpr auto kTestlibMalformed = ExitStatus{2};
inline constexpr auto kTestlibFailure = ExitStatus{3};

// Whether a command line asks for this checker. It need not be a valid one.
bool AsksForTestlib(const std::vector<std::string>& words);

// Removes testlib's own options from a command line. Returns whether they ask for a report in XML.
bool TakeTestlibOptions(std::vector<std::string>& words);

absl::Status WriteTestlibReport(const std::string& path, bool xml, ExitStatus status,
                                const std::string& text);

// Whether the file holds a report of ours.
bool IsTestlibReport(const std::string& path);

}  // namespace puzzled::client
