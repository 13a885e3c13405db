#include "common/log.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <string>
#include <thread>
#include <utility>

#include "absl/strings/str_replace.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "common/file_descriptor.h"
#include "common/mutex.h"
#include "common/text.h"

namespace puzzled {
namespace {

constexpr size_t kMaxValueBytes = 1024;

std::atomic<bool> log_is_muted = false;

std::string Escaped(absl::string_view value) {
  const auto is_plain = [](char c) { return c > '"' && c <= '~' && c != '=' && c != '\\'; };
  if (!value.empty() && value.size() <= kMaxValueBytes &&
      std::all_of(value.begin(), value.end(), is_plain)) {
    return std::string(value);
  }
  std::string text =
      Printable(absl::StrReplaceAll(value, {{"\\", "\\\\"}, {"\"", "\\\""}}), kMaxValueBytes);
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
  line += '\n';
  return line;
}

// The lines that have not been written yet. A thread of its own writes them, so that a log that
// nobody reads holds up nothing else.
class Backlog {
 public:
  // Never destroyed, like its thread.
  static Backlog& Get() {
    static auto* const kBacklog = new Backlog();
    return *kBacklog;
  }

  // Waits a moment for an `urgent` line to be written, unless the log is known to be stuck.
  void Add(absl::string_view line, bool urgent) {
    constexpr size_t kMaxQueuedBytes = size_t{1} << 20;
    MutexLock lock(mutex_);
    if (lines_.empty() || urgent) wake_.notify_one();
    if (lines_.size() < kMaxQueuedBytes) {
      absl::StrAppend(&lines_, line);
    } else {
      ++dropped_;
    }
    const uint64_t ticket = ++added_;
    if (!urgent || stuck_) return;
    hurry_ = true;
    stuck_ = !wrote_.wait_for(lock.native(), std::chrono::seconds(1),
                              [&]() PUZZLED_REQUIRES(mutex_) { return written_ >= ticket; });
  }

 private:
  Backlog() {
    std::thread([this] { WriteForever(); }).detach();
  }

  [[noreturn]] void WriteForever() {
    MutexLock lock(mutex_);
    while (true) {
      wake_.wait(lock.native(), [this]() PUZZLED_REQUIRES(mutex_) { return !lines_.empty(); });
      wake_.wait_for(lock.native(), std::chrono::milliseconds(50),
                     [this]() PUZZLED_REQUIRES(mutex_) { return hurry_; });
      std::string text = std::exchange(lines_, {});
      if (dropped_ > 0) text += Line("log_overflow", {{"dropped", std::exchange(dropped_, 0)}});
      const uint64_t taken = added_;
      hurry_ = false;
      lock.Unlock();
      WriteAll(STDERR_FILENO, text);
      lock.Lock();
      written_ = taken;
      stuck_ = false;
      wrote_.notify_all();
    }
  }

  Mutex mutex_;
  std::condition_variable wake_;
  std::condition_variable wrote_;
  std::string lines_ PUZZLED_GUARDED_BY(mutex_);
  uint64_t added_ PUZZLED_GUARDED_BY(mutex_) = 0;
  uint64_t written_ PUZZLED_GUARDED_BY(mutex_) = 0;
  uint64_t dropped_ PUZZLED_GUARDED_BY(mutex_) = 0;
  bool hurry_ PUZZLED_GUARDED_BY(mutex_) = false;
  bool stuck_ PUZZLED_GUARDED_BY(mutex_) = false;
};

}  // namespace

void Log(absl::string_view event, std::initializer_list<LogField> fields) {
  if (!log_is_muted) LogAlways(event, fields);
}

void LogSoon(absl::string_view event, std::initializer_list<LogField> fields) {
  if (!log_is_muted) Backlog::Get().Add(Line(event, fields), /*urgent=*/false);
}

void MuteLog() { log_is_muted = true; }

bool IsLogMuted() { return log_is_muted; }

void LogAlways(absl::string_view event, std::initializer_list<LogField> fields) {
  Backlog::Get().Add(Line(event, fields), /*urgent=*/true);
}

void LogPlainLine(absl::string_view prefix, absl::string_view text) {
  Backlog::Get().Add(absl::StrCat(prefix, Printable(text, kMaxValueBytes), "\n"), /*urgent=*/true);
}

}  // namespace puzzled
