#include "tests/harness/replicas.h"

#include <atomic>
#include <csignal>
#include <future>
#include <sstream>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace puzzled::testing {
namespace {

// No two neighbours have the same answer, so a case that is lost or doubled shows.
struct Cases {
  Cases(int first, int count) {
    for (int n = first; n < first + count; ++n) {
      absl::StrAppend(&input, n, " 0\n");
      absl::StrAppend(&answers, n, "\n");
    }
  }

  std::string input, answers;
};

std::string Fault(const Finished& finished, const Finished& expected) {
  std::ostringstream fault;
  if (finished != expected) fault << finished;
  return fault.str();
}

}  // namespace

Replicas::Replicas() {
  for (auto& daemon : daemons_) {
    daemon = std::make_unique<Daemon>();
    addresses_.push_back(daemon->address());
  }
}

void Replicas::Restart(size_t index, int signal, const Words& flags) {
  daemons_[index]->Signal(signal);
  daemons_[index]->Wait();
  daemons_[index] = std::make_unique<Daemon>(Words{"--listen", addresses_[index]} + flags);
}

std::string Replicas::KillOneInMidReplay(const std::string& server) {
  const Cases first(0, 300'000), second(300'000, 300'000);
  std::array<Duration, 3> busy{};
  const auto busy_time = [&](size_t index) {
    return BusyTime(daemons_[index]->Workers("catch-that-cow").at(0));
  };
  for (size_t index = 0; index < busy.size(); ++index) busy[index] = busy_time(index);
  Process client(Puzzle({"--server", server, "replay", "catch-that-cow"}));
  client.Type(first.input);
  if (!Eventually([&] { return client.out() == first.answers; })) {
    return "no answers: " + client.err();
  }

  for (size_t index = 0; index < busy.size(); ++index) busy[index] = busy_time(index) - busy[index];
  Daemon& serving = *daemons_[std::max_element(busy.begin(), busy.end()) - busy.begin()];
  serving.Signal(SIGKILL);
  serving.Wait();
  client.Type(second.input);
  return Fault(client.Finish(), {0, first.answers + second.answers, ""});
}

std::string Replicas::SpreadAFolder(const std::string& server) {
  const TemporaryFolder folder;
  for (int file = 0; file < 200; ++file) {
    folder.Write(absl::StrCat(file, ".in"), "5 17");
    folder.Write(absl::StrCat(file, ".ans"), "4");
  }
  const Finished finished =
      RunProgram(Puzzle({"--server", server, "replay", "catch-that-cow", folder.path()}));
  if (!finished.out.ends_with("200 files: 200 ok\n")) return Fault(finished, {});
  for (const auto& daemon : daemons_) {
    if (!Eventually([&] { return absl::StrContains(daemon->err(), "method=Replay"); })) {
      return "a replica got no file";
    }
  }
  return "";
}

std::string Replicas::RestartAllUnderLoad(const std::string& server) {
  const TemporaryFolder folder;
  for (int file = 0; file < 40; ++file) {
    const Cases cases(file * 2000, 2000);
    folder.Write(absl::StrCat(file, ".in"), cases.input);
    folder.Write(absl::StrCat(file, ".ans"), cases.answers);
  }
  const Cases large(0, 400'000);
  const std::string large_file = folder.Write("large", large.input);
  std::atomic<bool> stop = false;
  const auto keep_running = [&](const Words& arguments) {
    return std::async(std::launch::async, [&, arguments, expected = RunProgram(Puzzle(arguments))] {
      std::string fault = expected.status == 0 ? "" : "it fails by itself";
      while (fault.empty() && !stop) {
        fault = Fault(RunProgram(Puzzle(Words{"--server", server} + arguments)), expected);
      }
      return fault;
    });
  };
  std::array loads = {keep_running({"replay", "catch-that-cow", folder.path()}),
                      keep_running({"replay", "catch-that-cow", large_file}),
                      keep_running({"solve", "prime-path", "1033", "8179"})};
  std::string faults;
  for (const int signal : {SIGTERM, SIGKILL}) {
    for (size_t index = 0; index < daemons_.size() && faults.empty(); ++index) {
      Restart(index, signal);
      if (!Eventually([&] { return absl::StrContains(daemons_[index]->err(), "method=Replay"); })) {
        faults = "a new replica got no calls; ";
      }
    }
  }
  stop = true;
  for (std::future<std::string>& load : loads) faults += load.get();
  return faults;
}

}  // namespace puzzled::testing
