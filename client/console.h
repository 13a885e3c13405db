// Results go to standard output; messages and progress go to standard error.

#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::client {

// Unbuffered. A failed write is an error.
absl::Status Print(absl::string_view text);

// Of standard output. A file has 80 columns.
bool OutputTakesColor();
size_t OutputColumns();

// In characters.
size_t Width(absl::string_view text);

// One line, made safe for a terminal.
void Tell(absl::string_view message);

// The same, after the program's name.
void Warn(absl::string_view message);

// Shows `text` in place of the last progress, until anything else is written. Nothing shows unless
// standard error is a terminal and NO_COLOR is unset, nor in a command's first moment.
void ShowProgress(absl::string_view text);
void ClearProgress();
bool ShowsProgress();

// What to print, and then to warn of, if Ctrl-C or SIGTERM ends the program from now on.
void SetLastWords(std::string output, absl::string_view message);
void ClearLastWords();

std::string DescribeProgress(const v1::Progress& progress);

// "5 steps", or "a cost of 5".
std::string DescribeBound(uint64_t bound, bool is_cost);

// Lines of cells in aligned columns, made safe for a terminal. Empty columns take no room.
std::string Table(const std::vector<std::vector<std::string>>& rows, absl::string_view indent = "");

// The next rows of a table that is printed in parts. `widths` grow as its cells need.
std::string TableRows(const std::vector<std::vector<std::string>>& rows,
                      std::vector<size_t>& widths, absl::string_view indent = "");

}  // namespace puzzled::client
