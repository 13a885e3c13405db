#include "client/console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/file_descriptor.h"
#include "common/text.h"
#include "common/units.h"

namespace puzzled::client {
namespace {

constexpr absl::string_view kEraseLine = "\r\x1b[K";
constexpr auto kProgressDelay = std::chrono::milliseconds(300);
constexpr auto kProgressInterval = std::chrono::milliseconds(100);

std::atomic<bool> progress_showing = false;
Clock::time_point next_progress = Clock::now() + kProgressDelay;

struct LastWords {
  std::string output;
  std::string message;
};

// Whoever takes the pointer out owns it, so a signal on any thread finds whole words or none.
std::atomic<LastWords*> last_words = nullptr;

void SayLastWordsAndDie(int signal) {
  ClearProgress();
  if (const LastWords* const words = last_words.exchange(nullptr)) {
    WriteAll(STDOUT_FILENO, words->output);
    WriteAll(STDERR_FILENO, words->message);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

bool TakesEscapes(int fd) {
  const auto setting = [](const char* name) { return absl::NullSafeStringView(std::getenv(name)); };
  return isatty(fd) != 0 && setting("NO_COLOR").empty() && setting("TERM") != "dumb";
}

size_t ColumnsOf(int fd) {
  winsize window{};
  ioctl(fd, TIOCGWINSZ, &window);
  return window.ws_col > 10 ? window.ws_col : 80;
}

void CatchInterrupts() {
  static std::once_flag once;
  std::call_once(once, [] {
    for (const int signal : {SIGINT, SIGTERM}) {
      if (std::signal(signal, SayLastWordsAndDie) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
  });
}

// Such as "9.60M/s".
std::string DescribeSpeed(uint64_t states, const google::protobuf::Duration& elapsed) {
  const double seconds = ToSeconds(FromProto(elapsed));
  return absl::StrFormat("%.2fM/s", static_cast<double>(states) / 1e6 / std::max(seconds, 1e-3));
}

}  // namespace

size_t Width(absl::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xC0) != 0x80; });
}

bool OutputTakesColor() { return TakesEscapes(STDOUT_FILENO); }
size_t OutputColumns() { return ColumnsOf(STDOUT_FILENO); }

absl::Status Print(absl::string_view text) {
  static const bool kShared = isatty(STDOUT_FILENO) != 0;
  if (kShared && !text.empty()) ClearProgress();
  if (WriteAll(STDOUT_FILENO, text)) return absl::OkStatus();
  return SystemError("cannot write to standard output", absl::StatusCode::kInvalidArgument);
}

void Tell(absl::string_view message) {
  ClearProgress();
  WriteAll(STDERR_FILENO, Printable(message) + "\n");
}

void Warn(absl::string_view message) { Tell(absl::StrCat("puzzle: ", message)); }

bool ShowsProgress() {
  static const bool kEnabled = TakesEscapes(STDERR_FILENO);
  return kEnabled;
}

void ShowProgress(absl::string_view text) {
  if (!ShowsProgress() || Clock::now() < next_progress) return;
  CatchInterrupts();
  next_progress = Clock::now() + kProgressInterval;
  progress_showing = true;
  // A line that wraps cannot be erased.
  WriteAll(STDERR_FILENO, absl::StrCat(kEraseLine, Printable(text, ColumnsOf(STDERR_FILENO) - 5)));
}

void ClearProgress() {
  if (progress_showing.exchange(false)) WriteAll(STDERR_FILENO, kEraseLine);
}

void SetLastWords(std::string output, absl::string_view message) {
  CatchInterrupts();
  delete last_words.exchange(
      new LastWords{std::move(output), absl::StrCat("puzzle: ", Printable(message), "\n")});
}

void ClearLastWords() { delete last_words.exchange(nullptr); }

std::string DescribeBound(uint64_t bound, bool is_cost) {
  return is_cost ? absl::StrCat("a cost of ", bound) : Counted(bound, "step");
}

std::string DescribeProgress(const v1::Progress& progress) {
  const v1::Statistics& statistics = progress.statistics();
  std::string time = absl::StrCat(statistics.elapsed().seconds(), "s");
  if (progress.has_table()) {
    const v1::TableProgress& table = progress.table();
    const uint64_t percent = table.states() / (table.max_states() / 100 + 1);
    return absl::StrCat(time, ": building a table, depth ", table.depth(), ", ", percent, "% at ",
                        DescribeSpeed(table.states(), table.elapsed()));
  }
  if (statistics.states_expanded() == 0) return time;
  return absl::StrCat(time, ": ", Counted(statistics.states_expanded(), "state"), " at ",
                      DescribeSpeed(statistics.states_expanded(), statistics.elapsed()), ", ",
                      FormatSize(statistics.peak_memory_bytes()), ", at least ",
                      DescribeBound(progress.lower_bound(), progress.weighted()));
}

std::string Table(const std::vector<std::vector<std::string>>& rows, absl::string_view indent) {
  std::vector<size_t> widths;
  return TableRows(rows, widths, indent);
}

std::string TableRows(const std::vector<std::vector<std::string>>& rows,
                      std::vector<size_t>& widths, absl::string_view indent) {
  for (const std::vector<std::string>& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], Width(Printable(row[i])));
    }
  }
  std::string table;
  for (const std::vector<std::string>& row : rows) {
    std::string line(indent);
    for (size_t i = 0; i < row.size(); ++i) {
      if (widths[i] == 0) continue;
      const std::string cell = Printable(row[i]);
      absl::StrAppend(&line, cell, std::string(widths[i] - Width(cell) + 2, ' '));
    }
    absl::StrAppend(&table, absl::StripTrailingAsciiWhitespace(line), "\n");
  }
  return table;
}

}  // namespace puzzled::client
