#include "daemon/pool/plugin_output.h"

#include "common/log.h"

namespace puzzled::daemon {

void PluginOutput::Add(absl::string_view bytes) {
  constexpr size_t kMaxLineBytes = 4096;
  for (const char byte : bytes) {
    if (is_full()) return;
    ++bytes_in_call_;
    if (byte == '\n') {
      EndLine();
    } else if (line_.size() < kMaxLineBytes) {
      line_ += byte;
    }
  }
}

void PluginOutput::EndCall() {
  EndLine();
  if (is_full()) LogLine("(further output was dropped)");
  bytes_in_call_ = 0;
}

void PluginOutput::EndLine() {
  if (!line_.empty()) LogLine(line_);
  line_.clear();
}

void PluginOutput::LogLine(absl::string_view line) const {
  if (IsLogMuted()) {
    LogPlainLine(solver_ + ": ", line);
  } else {
    Log("plugin_output", {{"solver", solver_}, {"text", line}});
  }
}

}  // namespace puzzled::daemon
