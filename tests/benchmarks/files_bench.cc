// Mazes, graphs, word ladders and Sokoban.

#include <nlohmann/json.hpp>
#include <random>
#include <sstream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "tests/benchmarks/yardsticks.h"

namespace puzzled::testing {
namespace {

// With open corners, so that the search crosses it.
std::string RandomMaze(int side, unsigned walls_in_100) {
  std::mt19937 random(1);
  std::string text = absl::StrCat(side, " ", side, "\n");
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const bool is_corner = std::max(row, column) < 9 || std::min(row, column) >= side - 9;
      text += !is_corner && random() % 100 < walls_in_100 ? '#' : '.';
    }
    text += '\n';
  }
  text[text.find('\n') + 1] = 'A';
  text[text.size() - 2] = 'B';
  return text;
}

// A path through all the nodes, and as many edges again that skip up to `reach` of them.
std::string RandomGraph(int nodes, int reach, bool with_costs) {
  std::mt19937 random(1);
  std::vector<int> names(nodes);
  std::iota(names.begin(), names.end(), 1);
  std::shuffle(names.begin() + 1, names.end() - 1, random);
  std::vector<std::string> lines;
  for (int edge = 0; edge < 2 * nodes; ++edge) {
    const int from = edge / 2 % (nodes - 1);
    const int to = edge % 2 == 0
                       ? from + 1
                       : from + 1 + static_cast<int>(random() % std::min(reach, nodes - 1 - from));
    lines.push_back(absl::StrCat(names[from], " ", names[to],
                                 with_costs ? absl::StrCat(" ", random() % 100'000) : "", "\n"));
  }
  std::shuffle(lines.begin(), lines.end(), random);
  std::string text = absl::StrCat(nodes, " ", lines.size(), "\n");
  for (const std::string& line : lines) text += line;
  return with_costs ? absl::StrCat(text, "1 ", nodes, "\n") : text;
}

}  // namespace

void MazesAndGraphs() {
  const Daemon daemon;
  const TemporaryFolder folder;
  const auto compare = [&](const std::string& what, const char* solver, const char* format,
                           const std::string& text) {
    const std::string file = folder.Write("input", text);
    const Words theirs = {Baseline("paths"), format};
    const Words replay = Words{"replay", solver, "--format", format} + kOneThread;
    const Words judge = daemon.Client({"judge", solver, "--format", format, file, "-"});
    Require(RunProgram(judge, RunProgram(theirs, text).out).status == 0, what);
    const auto time_theirs = [&] { return TimeProgram(theirs, file); };
    const Comparison served =
        Compare(21, [&] { return TimeProgram(daemon.Client(replay), file); }, time_theirs);
    const Comparison alone =
        Compare(21, [&] { return TimeProgram(Puzzle(replay), file); }, time_theirs);
    ReportAtMost(what, served.ratio, 2, DescribeTimes(served));
    Report("  with a private daemon", alone.ratio, DescribeTimes(alone));
  };
  compare("1000x1000, a quarter walls", "grid", "cses1193", RandomMaze(1000, 25));
  compare("1000x1000, no walls", "grid", "cses1193", RandomMaze(1000, 0));
  compare("3162x3162, a quarter walls", "grid", "cses1193", RandomMaze(3162, 25));
  compare("200,000 edges, a short route", "graph", "cses1667",
          RandomGraph(100'000, 100'000, false));
  compare("200,000 edges, a long route", "graph", "cses1667", RandomGraph(100'000, 20, false));
  compare("200,000 edges with costs", "graph", "boj1916", RandomGraph(100'000, 1000, true));
  compare("2,000,000 edges with costs", "graph", "boj1916", RandomGraph(1'000'000, 1000, true));
}

void WordLadders() {
  std::ifstream file = OpenData("sgb-words.txt");
  const std::vector<std::string> words = {std::istream_iterator<std::string>(file), {}};
  if (words.empty()) return;
  const Daemon daemon;
  const TemporaryFolder folder;
  std::mt19937 random(1);
  std::string list;
  std::string pairs;
  for (const std::string& word : words) absl::StrAppend(&list, word, "\n");
  for (int pair = 0; pair < 10'000; ++pair) {
    absl::StrAppend(&pairs, words[random() % words.size()], " ");
    absl::StrAppend(&pairs, words[random() % words.size()], "\n");
  }
  const Words replay = daemon.Client(
      Words{"replay", "word-ladder", "--file", "words=" + folder.Write("words", list)} +
      kOneThread);
  Require(RunProgram(replay, "words graph\n").out == "7\n", "words to graph");
  const std::string many = folder.Write("many", pairs);
  const std::string one = folder.Write("one", "words graph\n");
  const Comparison times = Compare(
      5, [&] { return TimeProgram(replay, many); }, [&] { return TimeProgram(replay, one); });
  Report("10,000 pairs, over one", times.ratio, DescribeTimes(times));
}

void Microban() {
  const std::string levels = DataText("Microban.txt");
  if (levels.empty()) return;
  const Daemon daemon;
  for (const std::string metric : {"moves", "pushes"}) {
    const Clock::time_point start = Clock::now();
    const Words replay = {"replay", "sokoban",      "--set", "metric=" + metric, "--timeout",
                          "10s",    "--max-memory", "1G",    "--keep-going",     "--json"};
    const std::string out = RunProgram(daemon.Client(replay + kOneThread), levels).out;
    std::vector<int> costs;
    std::string missed;
    for (const absl::string_view line : absl::StrSplit(out, '\n', absl::SkipEmpty())) {
      const nlohmann::json result = nlohmann::json::parse(std::string(line));
      Require(result["outcome"] == "solved" || result["outcome"] == "limit", std::string(line));
      if (result["outcome"] == "solved") costs.push_back(result.value("cost", 0));
      if (result["outcome"] == "limit") absl::StrAppend(&missed, " ", result.value("title", ""));
    }
    const std::vector<int> published = {8, 3, 13, 7, 6, 29, 6, 32, 10, 21};
    Require(costs.size() >= published.size(), "the first levels must be solved");
    Require(metric == "moves" || std::equal(published.begin(), published.end(), costs.begin()),
            "the published pushes");
    ReportAtLeast(
        "levels solved in " + metric, static_cast<double>(costs.size()),
        metric == "moves" ? 150 : 152,
        absl::StrCat(static_cast<int>(ToSeconds(Clock::now() - start)), " s in all; not", missed));
  }
}

}  // namespace puzzled::testing
