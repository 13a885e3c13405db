// The log of the daemon, or of the gateway: one line of key=value pairs for each event, on standard
// error.

#pragma once

#include <initializer_list>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace puzzled {

struct LogField {
  absl::string_view key;
  const absl::AlphaNum& value;
};

// Values are escaped, so no text can begin a line or a field of its own. Thread-safe. While a
// megabyte of lines is waiting for a reader, further ones are counted and dropped.
void Log(absl::string_view event, std::initializer_list<LogField> fields = {});

// As Log, but the line leaves within a tenth of a second, with its neighbours.
void LogSoon(absl::string_view event, std::initializer_list<LogField> fields);

// What a library says before it aborts the process. Even a private daemon shows it.
void LogLastWords(absl::string_view text);

// One line that a plugin printed.
void LogPluginOutput(absl::string_view solver, absl::string_view line);

// For a private daemon, whose standard error is its user's terminal: show plugins' output alone.
void LogPluginOutputOnly();

}  // namespace puzzled
