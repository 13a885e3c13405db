// Runs the benchmarks that are named, or all of them. A missed target is reported; only a wrong
// result is a failure.

#include <algorithm>
#include <array>
#include <exception>
#include <iostream>

#include "common/program.h"
#include "tests/benchmarks/measure.h"

namespace puzzled::testing {
namespace {

struct Benchmark {
  const char* name;
  const char* summary;
  void (*run)();
};

constexpr std::array kBenchmarks = std::to_array<Benchmark>({
    {"replay", "a million cases through a running daemon, over `judge tuned`", ReplaySpeed},
    {"judge", "judge on a million right answers, over their replay", JudgeSpeed},
    {"scale", "ten million cases, over one million", ReplayScale},
    {"solve", "a small Solve, over a gRPC server that does nothing", SmallSolve},
    {"hint", "a warm Hint, over a small Solve", WarmHint},
    {"http", "a small Hint through `puzzle web`, over the same by gRPC", HintOverHttp},
    {"gateway", "`puzzle web` among slow clients, and with a frozen replica", CrowdedGateway},
    {"replicas", "one job on one daemon, over the same on several", OneJobOnReplicas},
    {"startup", "the sample with a private daemon, over a gRPC program that does nothing", StartUp},
    {"plain", "rules and nothing else, over the hand-written `hanoi 12`", PlainRules},
    {"tagged", "the same rules with the tag Permutes, over `hanoi 12`", TaggedRules},
    {"python", "rules in Python, beside the usual search in Python", PythonRules},
    {"real", "Klotski, water sort and Ricochet Robots, over `hanoi 12`", RealPuzzles},
    {"peg", "peg solitaire with the tag Symmetric, over `hanoi 12`", PegSolitaire},
    {"hanoi", "explore hanoi 14, over the hand-written program", HanoiCensus},
    {"cube", "the pocket cube", Cube},
    {"korf", "Korf's 100 fifteen-puzzles, over the hand-written `hanoi 12`", Korf},
    {"tiles", "explore of the 3x4 tiles, over the hand-written `hanoi 12`", TileCensus},
    {"textbook", "a textbook search, over ours", AgainstTextbook},
    {"costs", "a 1000x1000 grid with costs, over a textbook Dijkstra", CostlyGrid},
    {"count", "a count of 199 digits, over the hand-written `hanoi 12`", LargeCount},
    {"best-effort", "50 boards of 5x5 tiles, in one second each", BestEffortOnKorf},
    {"hard-hint", "a hint that takes a search, over a solve", HardHints},
    {"levels", "hard Rush Hour levels", HardLevels},
    {"paths", "one large maze or graph, over a tuned contest program", MazesAndGraphs},
    {"words", "word ladders on Knuth's five-letter words", WordLadders},
    {"microban", "Microban's 155 levels, at 10 s and 1 GiB each", Microban},
    {"xsokoban", "any solution to XSokoban's 90 levels in 10 s each, beside Festival", XSokoban},
    {"flowit", "best efforts on Flowit's 187 levels, in 10 s each, and on peg solitaire", Flowit},
    {"twisty-census", "every position of three puzzles, over twsearch", TwistyCensuses},
    {"twisty-cubes", "ten cubes from nothing, over twsearch", TwistyCubes},
    {"twisty-threads", "those cubes on one thread, over two", TwistyThreads},
    {"twisty-warm", "those cubes and a random one, with warm tables, over vcube", WarmCubes},
    {"twisty-effort", "the moves that a best effort takes for a full scramble", TwistyBestEfforts},
    {"twisty-answers", "whether twsearch's answers on its samples are ours", TwistyAnswers},
    {"export", "exported games, beside the daemon", ExportedGames},
    {"budgets", "how well the budgets hold, at worst", Budgets},
    {"reaction", "how soon the daemon reacts, at worst, in seconds", Reaction},
    {"soak", "500 replacements and 500 worker kills under load", Soak},
    {"crowd", "256 clients at once for a minute", Crowd},
    {"fair", "a small call while every place is taken, over the same call alone", Fairness},
    {"stress", "seconds for stress to catch and shrink a mistake, at worst of 5 seeds", Stress},
});

int Run(const Words& names) {
  for (const std::string& name : names) {
    const auto named = [&](const Benchmark& benchmark) { return name == benchmark.name; };
    if (std::any_of(kBenchmarks.begin(), kBenchmarks.end(), named)) continue;
    std::cerr << "there is no benchmark " << name << "; choose from:\n";
    for (const Benchmark& known : kBenchmarks) {
      std::cerr << "  " << known.name << ": " << known.summary << '\n';
    }
    return 2;
  }
  for (const Benchmark& benchmark : kBenchmarks) {
    if (!names.empty() && std::count(names.begin(), names.end(), benchmark.name) == 0) continue;
    std::cout << benchmark.name << ": " << benchmark.summary << '\n' << std::flush;
    benchmark.run();
  }
  return 0;
}

}  // namespace
}  // namespace puzzled::testing

int main(int argc, char** argv) {
  puzzled::InitProgram();
  try {
    return puzzled::testing::Run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
