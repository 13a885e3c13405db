#include "daemon/pool/process_tree.h"

#include <fcntl.h>

#include <cstdlib>
#include <filesystem>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/file_descriptor.h"
#include "daemon/worker/table_messages.h"

namespace puzzled::daemon {
namespace {

// Empty if the process has gone.
std::string ReadProcFile(const std::string& path) {
  const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string text;
  ReadAll(file.get(), text.max_size(), text);
  return text;
}

// The number after `label` in a status file, or 0.
uint64_t Figure(const std::string& status, absl::string_view label) {
  const size_t found = status.find(label.data(), 0, label.size());
  if (found == std::string::npos) return 0;
  return std::strtoull(status.c_str() + found + label.size(), nullptr, 10);
}

uint64_t Bytes(const std::string& status, absl::string_view label) {
  return Figure(status, label) << 10;
}

// A line is "BEGIN-END PERMISSIONS OFFSET DEVICE INODE PATH".
uint64_t SharedBytes(const std::string& maps) {
  static const std::string kTablePath = absl::StrCat("/memfd:", kTableMemoryName, " (deleted)");
  uint64_t total = 0;
  for (const absl::string_view line : absl::StrSplit(maps, '\n', absl::SkipEmpty())) {
    char* next = nullptr;
    const uint64_t begin = std::strtoull(&line.front(), &next, 16);
    const uint64_t end = std::strtoull(next + 1, &next, 16);
    const bool writable = next[2] == 'w';
    const bool shared = next[4] == 's';
    const bool anonymous = absl::EndsWith(line, " /dev/zero (deleted)");
    if (shared && (writable || anonymous) && !absl::EndsWith(line, kTablePath)) {
      total += end - begin;
    }
  }
  return total;
}

std::vector<std::string> ThreadFolders(pid_t process, uint64_t threads) {
  const std::string tasks = absl::StrCat("/proc/", process, "/task");
  if (threads == 1) return {absl::StrCat(tasks, "/", process)};
  std::vector<std::string> folders;
  std::error_code error;
  for (std::filesystem::directory_iterator item(tasks, error), end; !error && item != end;
       item.increment(error)) {
    folders.push_back(item->path());
  }
  return folders;
}

}  // namespace

bool IsAsleep(pid_t process) {
  return absl::StrContains(ReadProcFile(absl::StrCat("/proc/", process, "/status")), "\nState:\tS");
}

Usage ProcessTree::Measure(int max_threads) {
  Usage usage;
  std::vector<pid_t> pending = {root_};
  while (!pending.empty()) {
    const pid_t process = pending.back();
    pending.pop_back();
    std::string status = ReadProcFile(absl::StrCat("/proc/", process, "/status"));
    const uint64_t threads = Figure(status, "\nThreads:");
    ++usage.processes;
    usage.threads += static_cast<int>(threads);
    if (usage.threads > max_threads) break;

    bool measured = false;
    for (const std::string& folder : ThreadFolders(process, threads)) {
      // A thread that has ended shows no memory, even if it is the first and the others run on.
      if (Bytes(status, "\nVmSize:") == 0) status = ReadProcFile(folder + "/status");
      if (!measured && Bytes(status, "\nVmSize:") > 0) {
        AddMemory(process, folder, status, usage);
        measured = true;
      }
      for (const absl::string_view word : absl::StrSplit(ReadProcFile(folder + "/children"), ' ')) {
        if (pid_t child = 0; absl::SimpleAtoi(word, &child)) pending.push_back(child);
      }
    }
  }
  return usage;
}

void ProcessTree::AddMemory(pid_t process, const std::string& thread_folder,
                            const std::string& status, Usage& usage) {
  usage.private_bytes +=
      Bytes(status, "\nRssAnon:") + Bytes(status, "\nVmSwap:") + Bytes(status, "\nVmPTE:");
  if (process != root_) {
    usage.shared_bytes += SharedBytes(ReadProcFile(thread_folder + "/maps"));
    return;
  }
  const uint64_t mapped =
      Bytes(status, "\nVmSize:") - Bytes(status, "\nVmData:") + Bytes(status, "\nRssShmem:");
  if (mapped != mapped_bytes_) shared_bytes_ = SharedBytes(ReadProcFile(thread_folder + "/maps"));
  mapped_bytes_ = mapped;
  usage.shared_bytes += shared_bytes_;
}

}  // namespace puzzled::daemon
