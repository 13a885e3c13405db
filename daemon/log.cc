#include "daemon/log.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include "absl/strings/str_replace.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "common/file_descriptor.h"
#include "common/text.h"

namespace puzzled::daemon {
namespace {

constexpr size_t kLongestValue = 1024;

std::atomic<bool> plugin_output_only = false;

std::string Escaped(absl::string_view value) {
  const auto is_plain = [](char c) { return c > '"' && c <= '~' && c != '=' && c != '\\'; };
  if (!value.empty() && value.size() <= kLongestValue &&
      std::all_of(value.begin(), value.end(), is_plain))
    return std::string(value);
  std::string text =
      Printable(absl::StrReplaceAll(value, {{"\\", "\\\\"}, {"\"", "\\\""}}), kLongestValue);
  if (!text.empty() && text.find_first_of(" =\\") == std::string::npos) return text;
  return absl::StrCat("\"", text, "\"");
}

std::string Line(absl::string_view event, std::initializer_list<LogField> fields) {
  std::string line = absl::StrCat(
      "time=", absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::Now(), absl::UTCTimeZone()),
      " event=", event);
  for (const LogField& field : fields) {
    absl::StrAppend(&line, " ", field.key, "=", Escaped(field.value.Piece()));
  }
  return line += '\n';
}

// The lines that have not been written yet.
class Backlog {
 public:
  // Never destroyed, like its thread.
  static Backlog& Get() {
    static auto* const kBacklog = new Backlog();
    return *kBacklog;
  }

  void Add(absl::string_view line) {
    constexpr size_t kMostBytes = size_t{1} << 20;
    std::call_once(started_, [this] { std::thread([this] { WriteForever(); }).detach(); });
    const std::lock_guard lock(mutex_);
    if (lines_.empty()) added_.notify_one();
    lines_.size() < kMostBytes ? absl::StrAppend(&lines_, line) : void(++dropped_);
  }

  // Writes them, and then `last`.
  void Write(absl::string_view last) {
    const std::lock_guard writing(write_mutex_);
    std::unique_lock lock(mutex_);
    std::string text = std::exchange(lines_, {});
    if (dropped_ > 0) text += Line("log-overflow", {{"dropped", std::exchange(dropped_, 0)}});
    lock.unlock();
    WriteAll(STDERR_FILENO, text.append(last.data(), last.size()));
  }

 private:
  [[noreturn]] void WriteForever() {
    while (true) {
      {
        std::unique_lock lock(mutex_);
        added_.wait(lock, [this] { return !lines_.empty(); });
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
      Write("");
    }
  }

  std::once_flag started_;
  std::mutex write_mutex_;
  std::mutex mutex_;  // Guards all below.
  std::condition_variable added_;
  std::string lines_;
  uint64_t dropped_ = 0;
};

}  // namespace

void Log(absl::string_view event, std::initializer_list<LogField> fields) {
  if (!plugin_output_only) Backlog::Get().Write(Line(event, fields));
}

void LogSoon(absl::string_view event, std::initializer_list<LogField> fields) {
  if (!plugin_output_only) Backlog::Get().Add(Line(event, fields));
}

void LogPluginOutput(absl::string_view solver, absl::string_view line) {
  if (plugin_output_only)
    Backlog::Get().Write(absl::StrCat(solver, ": ", Printable(line, kLongestValue), "\n"));
  Log("plugin-output", {{"solver", solver}, {"text", line}});
}

void LogPluginOutputOnly() { plugin_output_only = true; }

}  // namespace puzzled::daemon
