#include "daemon/log.h"

#include <unistd.h>

#include <atomic>
#include <mutex>
#include <string>

#include "absl/strings/str_replace.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "common/file_descriptor.h"
#include "common/text.h"

namespace puzzled::daemon {
namespace {

constexpr size_t kLongestValue = 1024;

std::atomic<bool> plugin_output_only = false;

void WriteLine(std::string line) {
  static std::mutex mutex;
  line += '\n';
  const std::lock_guard lock(mutex);
  WriteAll(STDERR_FILENO, line);
}

std::string Escaped(absl::string_view value) {
  std::string text =
      Printable(absl::StrReplaceAll(value, {{"\\", "\\\\"}, {"\"", "\\\""}}), kLongestValue);
  if (!text.empty() && text.find_first_of(" =\\") == std::string::npos) return text;
  return absl::StrCat("\"", text, "\"");
}

}  // namespace

void Log(absl::string_view event, std::initializer_list<LogField> fields) {
  if (plugin_output_only) return;
  std::string line = absl::StrCat(
      "time=", absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::Now(), absl::UTCTimeZone()),
      " event=", event);
  for (const LogField& field : fields) {
    absl::StrAppend(&line, " ", field.key, "=", Escaped(field.value.Piece()));
  }
  WriteLine(std::move(line));
}

void LogPluginOutput(absl::string_view solver, absl::string_view line) {
  if (plugin_output_only) WriteLine(absl::StrCat(solver, ": ", Printable(line, kLongestValue)));
  Log("plugin-output", {{"solver", solver}, {"text", line}});
}

void LogPluginOutputOnly() { plugin_output_only = true; }

}  // namespace puzzled::daemon
