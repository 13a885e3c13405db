#include "tests/harness/transcript.h"

#include <fnmatch.h>
#include <unistd.h>

#include <list>
#include <span>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "tests/harness/process.h"

namespace puzzled::testing {
namespace {

using Lines = std::span<const std::string>;

constexpr char kUsualHost[] = "127.0.0.1:";

std::string TakeLine(Lines& lines) {
  std::string line = lines.front();
  lines = lines.subspan(1);
  return line;
}

bool Matches(Lines expected, Lines actual) {
  if (expected.empty()) return actual.empty();
  if (expected[0] == "...") {
    return Matches(expected.subspan(1), actual) ||
           (!actual.empty() && Matches(expected, actual.subspan(1)));
  }
  const std::string pattern = absl::StrReplaceAll(
      expected[0], {{"...", "*"}, {"*", "\\*"}, {"?", "\\?"}, {"[", "\\["}, {"\\", "\\\\"}});
  return !actual.empty() && fnmatch(pattern.c_str(), actual[0].c_str(), 0) == 0 &&
         Matches(expected.subspan(1), actual.subspan(1));
}

class Session {
 public:
  Session(std::filesystem::path folder, std::filesystem::path programs)
      : folder_(std::move(folder)), programs_(std::move(programs)) {}

  void Write(const std::string& path, const std::string& text) const {
    WriteFile(folder_ / path, absl::StrReplaceAll(text, {{kUsualHost, host_}}));
  }

  std::string Run(const std::string& command, Words expected) {
    if (command.ends_with('&')) return StartDaemon(command.substr(0, command.size() - 1));
    int status = 0;
    if (!expected.empty() && expected.back().starts_with("[exit ")) {
      status = std::stoi(expected.back().substr(6));
      expected.pop_back();
    }
    const Finished finished = RunProgram(InShell(command));
    const std::string output = absl::StrReplaceAll(finished.out, {{host_, kUsualHost}});
    Words actual = absl::StrSplit(output, '\n');
    if (actual.back().empty()) actual.pop_back();
    if (finished.status == status && Matches(expected, actual)) return "";
    return absl::StrCat("$ ", command, "\n", output, "[exit ", finished.status, "]\nis not\n",
                        absl::StrJoin(expected, "\n"), "\n[exit ", status, "]");
  }

 private:
  Words InShell(const std::string& command) const {
    constexpr char kSetUp[] =
        R"(cd "$0" && PATH=$1:$PATH && unset ${!http*} ${!HTTP*} && exec 2>&1; )";
    return {"bash",
            "-o",
            "pipefail",
            "-c",
            kSetUp + absl::StrReplaceAll(command, {{kUsualHost, host_}}),
            folder_,
            programs_};
  }

  std::string StartDaemon(const std::string& command) {
    const bool has_address = absl::StrContains(command, "--listen");
    const std::string line =
        has_address
            ? command
            : absl::StrReplaceAll(command, {{"puzzled ", "puzzled --listen 127.0.0.1:7117 "}});
    std::filesystem::remove(folder_ / "daemon.log");
    Process& daemon = daemons_.emplace_back(InShell("exec " + line));
    const auto listens = [&] {
      return absl::StrContains(ReadFile(folder_ / "daemon.log"), "event=listening") ||
             absl::StrContains("\n" + daemon.out(), "\nhttp");
    };
    if (Eventually([&] { return listens() || daemon.HasEnded(); }) && listens()) return "";
    return absl::StrCat("$ ", command,
                        "&\ndid not log to daemon.log that it listens: ", daemon.out(),
                        ReadFile(folder_ / "daemon.log"));
  }

  const std::filesystem::path folder_, programs_;
  const std::string host_ = absl::StrCat("127.", 64 + (getpid() >> 16), ".", getpid() >> 8 & 255,
                                         ".", getpid() & 255, ":");
  std::list<Process> daemons_;
};

}  // namespace

std::vector<CodeBlock> CodeBlocksOf(const std::string& page) {
  std::vector<CodeBlock> blocks;
  bool inside = false;
  for (const absl::string_view line : absl::StrSplit(page, '\n')) {
    if (absl::StartsWith(line, "```")) {
      inside = !inside;
      const std::pair<std::string, std::string> info = absl::StrSplit(line.substr(3), ' ');
      if (inside) blocks.push_back({info.first, info.second});
    } else if (inside) {
      blocks.back().lines.emplace_back(line);
    }
  }
  return blocks;
}

std::string RunTranscript(const std::string& page, const std::filesystem::path& folder,
                          const std::filesystem::path& programs) {
  Session session(folder, programs);
  int commands = 0;
  for (const auto& [type, path, lines] : CodeBlocksOf(page)) {
    if (!path.empty()) session.Write(path, absl::StrJoin(lines, "\n") + "\n");
    if (type != "console") continue;
    Lines rest = lines;
    while (!rest.empty()) {
      if (!rest.front().starts_with("$ ")) return "this follows no command: " + rest.front();
      std::string command = TakeLine(rest).substr(2);
      while (!rest.empty() && rest.front().starts_with("> ")) {
        command += "\n" + TakeLine(rest).substr(2);
      }
      Words expected;
      while (!rest.empty() && !rest.front().starts_with("$ ")) expected.push_back(TakeLine(rest));
      ++commands;
      if (std::string fault = session.Run(command, expected); !fault.empty()) return fault;
    }
  }
  return commands > 0 ? "" : "the page has no command";
}

}  // namespace puzzled::testing
