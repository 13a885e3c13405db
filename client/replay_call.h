// One file through the Replay RPC, for every command that needs that.

#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "client/connection.h"
#include "client/exit_status.h"
#include "client/input_file.h"

namespace puzzled::client {

struct ReplayJob {
  const v1::ReplayStart& start;
  InputFile& input;
  InputFile* answers = nullptr;  // To compare with, from their beginning.

  // Each is optional, and hears of everything once, even if the file has to be sent again.
  std::function<absl::Status(absl::string_view output)> on_output = nullptr;
  std::function<void(const v1::CaseError& error)> on_skipped = nullptr;
  std::function<void(const v1::ReplayResponse& response)> on_progress = nullptr;
  std::function<absl::Status(std::span<const v1::CaseResult* const> results)> on_results = nullptr;
  std::function<void(const v1::Note& note)> on_note = nullptr;  // In place of TellNote.

  // Asked now and then, with the cases so far, whether to leave the rest to other calls.
  std::function<bool(uint64_t cases)> breaks_off = nullptr;
  std::string build = {};  // That has answered the cases before ReplayStart.first_case, if any.
  std::stop_token stop = {};
};

struct ReplayEnd {
  ExitStatus status = ExitStatus::kDone;  // The worst of the skipped cases and of the next two.
  std::optional<v1::CaseError> error;
  std::optional<v1::Difference> difference;
  uint64_t cases = 0;
  v1::ReplayResult result;  // Empty after an error.
  std::optional<v1::ReplayPosition> broken_off_at;
  std::string build;
  uint32_t threads = 1;  // That the daemon gave it.
};

// If a replica or a worker is lost, sends the file again. An error is no fault of any one case.
absl::StatusOr<ReplayEnd> RunReplay(Connection& connection, const ReplayJob& job);

// On standard error.
void TellNote(const v1::Note& note, const InputFile& input);

// "FILE:LINE: what is wrong".
std::string DescribeError(const v1::CaseError& error, const InputFile& input);

// The same as a status, for a replay that ended in an error.
absl::Status ErrorOf(const ReplayEnd& end, const InputFile& input);

// On one line, with both places.
std::string DescribeDifference(const v1::Difference& difference, const InputFile& input,
                               const InputFile& answers);

}  // namespace puzzled::client
