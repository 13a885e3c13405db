// One file through the Replay RPC, for every command that needs that.

#pragma once

#include <functional>
#include <optional>
#include <string>

#include "client/connection.h"
#include "client/exit_status.h"
#include "client/input_file.h"

namespace puzzled::client {

struct ReplayJob {
  v1::ReplayStart start;
  InputFile& input;
  InputFile* answers = nullptr;  // To compare with, from their beginning.

  // Each is optional, and hears of everything once, even if the file has to be sent again.
  std::function<absl::Status(absl::string_view output)> on_output = nullptr;
  std::function<void(const v1::CaseError& error)> on_skipped = nullptr;
  std::function<void(const v1::ReplayResponse& response)> on_progress = nullptr;
};

struct ReplayEnd {
  ExitStatus status = ExitStatus::kDone;  // The worst of the skipped cases and of the next two.
  std::optional<v1::CaseError> error;
  std::optional<v1::Difference> difference;
  uint64_t cases = 0;
  uint64_t words_compared = 0;
};

// If a replica fails, sends the file again to another. An error is no fault of any one case.
absl::StatusOr<ReplayEnd> RunReplay(Connection& connection, const ReplayJob& job);

v1::ReplayStart MakeStart(const Connection& connection, const std::string& solver,
                          const std::string& format, const v1::Limits& limits);

// "FILE:LINE: what is wrong".
std::string DescribeError(const v1::CaseError& error, const InputFile& input);

// On one line, with both places.
std::string DescribeDifference(const v1::Difference& difference, const InputFile& input,
                               const InputFile& answers);

}  // namespace puzzled::client
