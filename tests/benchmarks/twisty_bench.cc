// Twisty puzzles, beside twsearch and vcube. PUZZLED_TWSEARCH and PUZZLED_VCUBE name their
// programs, and PUZZLED_DATA a folder with twsearch's samples/.

#include <fcntl.h>

#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <nlohmann/json.hpp>
#include <random>
#include <regex>
#include <sstream>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "tests/benchmarks/yardsticks.h"

namespace puzzled::testing {
namespace {

// RunProgram gives up after a few minutes.
Finished RunPatiently(const Words& command, const std::string& input = "") {
  const TemporaryFolder folder;
  const FileDescriptor file(open(folder.Write("input", input).c_str(), O_RDONLY | O_CLOEXEC));
  Process process(command, {.in = file.get()});
  Eventually([&] { return process.HasEnded(); }, std::chrono::hours(2));
  return process.Wait();
}

// The command for twsearch with 1 GiB and no table from disk; or none, which it says.
Words Twsearch() {
  const char* const program = std::getenv("PUZZLED_TWSEARCH");
  if (program != nullptr) return {program, "-t", "1", "-M", "1024", "--nowrite"};
  std::cout << "  skipped: PUZZLED_TWSEARCH does not name twsearch's program\n";
  return {};
}

// Likewise for vcube with its table of 1.3 GiB, which this has it build in `folder`.
Words Vcube(const TemporaryFolder& folder) {
  const char* const program = std::getenv("PUZZLED_VCUBE");
  if (program == nullptr) {
    std::cout << "  skipped: PUZZLED_VCUBE does not name vcube's program\n";
    return {};
  }
  const std::filesystem::path copy = folder.path() / "vcube";  // It keeps its table beside itself.
  std::filesystem::copy_file(program, copy);
  Words command = {copy, "--coord=304", "-w", "1"};
  const Clock::time_point start = Clock::now();
  Require(RunPatiently(command + Words{"--no-input"}).status == 0, "vcube's table");
  Report("seconds for vcube to build its table", ToSeconds(Clock::now() - start));
  return command;
}

// The first group of each match, as a number.
std::vector<uint64_t> NumbersIn(const std::string& text, const char* pattern) {
  const std::regex expression(pattern);
  std::vector<uint64_t> numbers;
  for (std::sregex_iterator match(text.begin(), text.end(), expression), end; match != end;
       ++match) {
    numbers.push_back(std::stoull((*match)[1]));
  }
  return numbers;
}

constexpr char kTheirLengths[] = R"(Found \d+ solutions? max depth (\d+))";
constexpr char kTheirLayers[] = R"(Dist \d+ cnt ([1-9]\d*) tot)";

std::vector<uint64_t> OurLayers(const Words& arguments) {
  const Finished explored = RunProgram(Puzzle(Words{"explore", "twisty", "--json"} + arguments));
  return nlohmann::json::parse(explored.out)["layers"];
}

// The whole client, with a private daemon that has never seen a table.
double TimeFromNothing(const Words& arguments) {
  const TemporaryFolder cache;
  return TimeProgram(Words{"env", "XDG_CACHE_HOME=" + cache.path().string()} +
                     Puzzle(arguments + Words{"--max-table-memory", "1G", "--timeout", "1h"}));
}

// The arguments that have `replay` check the ten cubes, or none if the data is missing.
Words ReplayOfCubes(const TemporaryFolder& folder) {
  const std::string scrambles = DataText("cube15.txt");
  const std::string definition = DataText("samples/symm/3x3x3.tws");
  if (scrambles.empty() || definition.empty()) return {};
  return Words{"replay", "twisty", folder.Write("cubes", scrambles)} +
         Words{"--file", "definition=" + folder.Write("3x3x3.tws", definition)} +
         Words{"--expect", folder.Write("lengths", "15 15 15 15 15 15 15 15 15 15\n")};
}

// The seconds that a program takes to solve the scrambles, if `pattern` finds those lengths in what
// it prints.
double TimeSolving(const Words& command, const std::string& scrambles, const char* pattern,
                   const std::vector<uint64_t>& lengths) {
  const Clock::time_point start = Clock::now();
  const Finished solved = RunPatiently(command, scrambles);
  const double seconds = ToSeconds(Clock::now() - start);
  Require(NumbersIn(solved.out, pattern) == lengths, solved.out + solved.err);
  return seconds;
}

// Of a definition's moves, but not its rotations.
std::string RandomScrambles(const std::string& definition, int count, int length) {
  const std::regex move_line(R"(\nMove(?:Transformation)? (\w*[^\sv])\s)");
  std::vector<std::string> names;
  for (std::sregex_iterator match(definition.begin(), definition.end(), move_line), end;
       match != end; ++match) {
    names.push_back((*match)[1]);
  }
  std::mt19937 random(1);
  std::string scrambles;
  for (int move = 1; move <= count * length; ++move) {
    absl::StrAppend(&scrambles, names[random() % names.size()], move % length == 0 ? "\n" : " ");
  }
  return scrambles;
}

// Where some turns lead, as a block of twsearch's that does not tell the turns.
std::string PositionAfter(Daemon& daemon, const std::string& definition, const std::string& turns) {
  v1::HintRequest request;
  request.set_solver("twisty");
  request.mutable_arguments()->insert({{"definition", definition}, {"scramble", turns}});
  request.set_preview(true);
  const Words sets = absl::StrSplit(daemon.connection().Hint(request).value().state(), " / ");
  const std::regex set_line(R"(\nSet (\w+) )");
  std::sregex_iterator name(definition.begin(), definition.end(), set_line);
  std::string block = "Scramble position\n";
  for (const std::string& set : sets) {
    std::string pieces;
    std::string twists;
    for (const absl::string_view slot : absl::StrSplit(set, ',')) {
      const Words parts = absl::StrSplit(slot, '+');
      absl::StrAppend(&pieces, parts[0], " ");
      absl::StrAppend(&twists, parts.size() > 1 ? parts[1] : "0", " ");
    }
    absl::StrAppend(&block, name->str(1), "\n", pieces, "\n", twists, "\n");
    ++name;
  }
  return block + "End\n";
}

// The length of the best effort that one thread makes in that time.
double MovesWithin(Daemon& daemon, const Words& instance, const std::string& timeout) {
  const Words flags = {"--best-effort", "--json", "--timeout", timeout};
  const Words solve = Words{"solve", "twisty"} + instance + flags + kOneThread;
  const auto result = nlohmann::json::parse(RunProgram(daemon.Client(solve)).out);
  return result.value("best", result).at("steps");
}

void BestEffortsOnCubes() {
  const Words cubes = absl::StrSplit(DataText("cubes100.txt"), '\n', absl::SkipEmpty());
  if (cubes.empty()) return;
  ColdDaemon cold;
  ReportAtMost("a cube in 3 s, with no tables", MovesWithin(cold.daemon, {"3x3x3", cubes[0]}, "3s"),
               24);
  for (const auto& [timeout, target] : {std::pair("200ms", 21), std::pair("1s", 20)}) {
    std::vector<double> moves;
    for (const std::string& cube : cubes) {
      moves.push_back(MovesWithin(cold.daemon, {"3x3x3", cube}, timeout));
    }
    const double mean = std::reduce(moves.begin(), moves.end()) / static_cast<double>(moves.size());
    ReportAtMost(absl::StrCat("a cube in ", timeout, ", on average"), mean, target);
    ReportAtMost("  at worst", std::ranges::max(moves), 23);
  }
}

}  // namespace

void TwistyCensuses() {
  const Words twsearch = Twsearch();
  const TemporaryFolder folder;
  for (const auto& [name, only] :
       {std::pair{"2x2x2", "U,R,F"}, {"skewb", "DFR,UBR,UFL,DBL"}, {"pyraminx", "L,R,F,D"}}) {
    const std::string text = DataText(absl::StrCat("samples/main/", name, ".tws"));
    if (twsearch.empty() || text.empty()) return;
    const std::string file = folder.Write("puzzle.tws", text);
    const Words theirs = twsearch + Words{"-g", "--moves", only, file};
    const Words ours =
        Words{"--file", "definition=" + file, absl::StrCat("only=", only)} + kOneThread;
    const std::vector<uint64_t> layers = OurLayers(ours);
    Require(layers == NumbersIn(RunProgram(theirs).out, kTheirLayers), name);
    const Comparison times = Compare(
        3, [&] { return TimeFromNothing(Words{"explore", "twisty"} + ours); },
        [&] { return TimeProgram(theirs); });
    const uint64_t states = std::reduce(layers.begin(), layers.end());
    ReportAtMost(absl::StrCat(name, ", ", states, " states"), times.ratio, 0.5,
                 DescribeTimes(times));
  }
}

void TwistyThreads() {
  const TemporaryFolder folder;
  const Words replay = ReplayOfCubes(folder);
  if (replay.empty()) return;
  const Comparison times = Compare(
      3, [&] { return TimeFromNothing(replay + kOneThread); },
      [&] { return TimeFromNothing(replay + Words{"--threads", "2"}); });
  ReportAtLeast("speed-up on two threads", times.ratio, 1.8, DescribeTimes(times));
}

void TwistyCubes() {
  const TemporaryFolder folder;
  const Words replay = ReplayOfCubes(folder);
  const Words twsearch = Twsearch();
  if (replay.empty() || twsearch.empty()) return;
  const auto time_theirs = [&] {
    return TimeSolving(twsearch + Words{"-s", folder.path() / "3x3x3.tws"}, DataText("cube15.txt"),
                       kTheirLengths, std::vector<uint64_t>(10, 15));
  };
  const Comparison times =
      Compare(1, [&] { return TimeFromNothing(replay + kOneThread); }, time_theirs);
  ReportAtMost("ten cubes of 15 moves", times.ratio, 0.2, DescribeTimes(times));
}

void WarmCubes() {
  constexpr char kVcubeLengths[] = R"(\d+ \d+\.\d+ (\d+) )";
  const TemporaryFolder folder;
  const std::string short_scrambles = DataText("cube15.txt");
  if (short_scrambles.empty()) return;
  const Words vcube = Vcube(folder);
  std::mt19937 random(1);
  std::string long_scramble;
  for (int turn = 0; turn < 200; ++turn) {
    long_scramble += "URFDLB"[random() % 6];
    long_scramble += std::array{" ", "2 ", "' "}[random() % 3];
  }

  ColdDaemon cold = {.flags = {"--timeout", "1h", "--max-table-memory", "1G"}};
  RunProgram(cold.daemon.Client({"solve", "twisty", "3x3x3", long_scramble, "--timeout", "40s"}));
  const Words replay =
      cold.daemon.Client(Words{"replay", "twisty", "--set", "definition=3x3x3"} + kOneThread);
  const auto compare = [&](const char* what, int rounds, const std::string& scrambles,
                           const std::vector<uint64_t>& lengths) {
    const auto ours = [&] { return TimeSolving(replay, scrambles, R"((\d+))", lengths); };
    const auto theirs = [&] { return TimeSolving(vcube, scrambles, kVcubeLengths, lengths); };
    if (vcube.empty()) return Report(absl::StrCat("seconds for ", what), ours());
    const Comparison times = Compare(rounds, ours, theirs);
    Report(what, times.ratio, DescribeTimes(times));
  };
  compare("ten cubes of 15 moves", 3, short_scrambles, std::vector<uint64_t>(10, 15));
  compare("a random cube of 18 moves", 1, long_scramble + "\n", {18});
}

void TwistyBestEfforts() {
  BestEffortsOnCubes();
  const TemporaryFolder folder;
  for (const auto& [name, target] : {std::pair("megaminx", 145), std::pair("4x4x4obtm", 197)}) {
    const std::string text = DataText(absl::StrCat("samples/main/", name, ".tws"));
    if (text.empty()) return;
    ColdDaemon cold;
    const std::string position = PositionAfter(cold.daemon, text, RandomScrambles(text, 1, 200));
    const Words instance = {"--file", "definition=" + folder.Write("puzzle.tws", text), "--file",
                            "scramble=" + folder.Write("position", position)};
    ReportAtMost(absl::StrCat(name, " in 10 s, with no tables"),
                 MovesWithin(cold.daemon, instance, "10s"), target);
  }
}

void TwistyAnswers() {
  const Words twsearch = Twsearch();
  const TemporaryFolder folder;
  const std::vector<std::pair<std::string, int>> samples = {{"2x2x2", 12},
                                                            {"3x3x3", 10},
                                                            {"4x4x4", 6},
                                                            {"233", 14},
                                                            {"FTO", 9},
                                                            {"dino", 10},
                                                            {"helicopter", 10},
                                                            {"kilominx", 7},
                                                            {"megaminx", 7},
                                                            {"skewb", 12},
                                                            {"pyraminx", 12},
                                                            {"pyramorphix", 10},
                                                            {"topspin", 24},
                                                            {"turnstile", 20},
                                                            {"lo44", 12},
                                                            {"m24conway", 20},
                                                            {"master_pyraminx", 7},
                                                            {"skewb_diamond", 10},
                                                            {"squareone", 0}};
  for (const auto& [name, length] : samples) {
    const std::string text = DataText("samples/main/" + name + ".tws");
    if (twsearch.empty() || text.empty()) return;
    const std::string file = folder.Write("puzzle.tws", text);
    const Words definition = {"--file", "definition=" + file};
    std::vector<uint64_t> ours =
        OurLayers(definition + Words{"--timeout", "1s", "--strategy", "hashed-bfs"});
    const Words count_layers = Words{"timeout", "5"} + twsearch + Words{"-g", file};
    std::vector<uint64_t> theirs = NumbersIn(RunProgram(count_layers).out, kTheirLayers);
    ours.resize(std::min(ours.size(), theirs.size()));
    theirs.resize(ours.size());
    Require(ours == theirs && ours.size() > 2, "the layers of " + name);

    const std::string scrambles = RandomScrambles(text, 5, length);
    const std::vector<uint64_t> lengths = NumbersIn(
        RunProgram(Puzzle(Words{"replay", "twisty"} + definition), scrambles).out, "(\\d+)");
    const Finished solved = RunProgram(twsearch + Words{"-M", "64", "-s", file}, scrambles);
    Require(lengths == NumbersIn(solved.out, kTheirLengths), "the lengths of " + name);
    Report("layers of " + name + " that agree", static_cast<double>(ours.size()),
           absl::StrCat("and ", lengths.size(), " optimal lengths"));
  }
}

}  // namespace puzzled::testing
