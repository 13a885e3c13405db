#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "client/printed_prefix.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::client {

// Prints the answer to a Solve, in flat memory. A path of ordinary length is held until the result
// says that it is one. A longer one is printed as it arrives.
class PathPrinter {
 public:
  enum class Style { kTable, kMovesAlone, kJson };

  explicit PathPrinter(Style style) : style_(style) {}

  // Call it before each attempt. What an earlier attempt has printed is not printed again.
  void Restart();

  absl::Status Add(const v1::Step& step);
  absl::Status Finish(const v1::SolveResult& result);

  bool has_printed() const { return steps_.printed() > 0; }

 private:
  std::string TakeHeld();
  absl::Status FinishJson(const v1::SolveResult& result);

  const Style style_;
  PrintedPrefix steps_;  // The start counts as one.

  size_t held_bytes_ = 0;
  std::string held_text_;  // Unless it is a table.
  std::vector<std::vector<std::string>> held_rows_;
  std::vector<size_t> column_widths_;
};

}  // namespace puzzled::client
