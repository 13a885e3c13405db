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

// From now on, Log and LogSoon write nothing. It is for a program whose standard error is its
// user's terminal.
void MuteLog();
bool IsLogMuted();

// These two are as Log, but write even if the log is muted. The second writes a line with no
// keys: `prefix` as it is, and then `text`, made printable.
void LogAlways(absl::string_view event, std::initializer_list<LogField> fields);
void LogPlainLine(absl::string_view prefix, absl::string_view text);

}  // namespace puzzled
