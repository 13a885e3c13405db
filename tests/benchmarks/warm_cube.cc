// Prints the mean microseconds for one pocket-cube solve with a warm table, in process: from the
// scramble's text to the named path.

#include <iostream>
#include <random>

#include "plugins/pocket-cube/pocket_cube.h"

int main() {
  namespace sdk = puzzled::internal;
  std::mt19937 random(1);
  std::vector<sdk::Arguments> scrambles(20'000);
  for (sdk::Arguments& arguments : scrambles) {
    for (int turn = 0; turn < 25; ++turn) {
      arguments["scramble"] +=
          "UDLRFB"[random() % 6] + std::string(std::array{" ", "' ", "2 "}[random() % 3]);
    }
  }
  const sdk::Solver& solver = sdk::SolverFor<puzzled::PocketCube, puzzled::Permutes<>>();
  sdk::SearchOptions options = {FindAlgorithm(solver.algorithms, "derived-table"), 100};
  const auto solves = [&](const sdk::Arguments& arguments) {
    sdk::Budget budget;
    const auto instance =
        ChargeFor(budget, [&] { return MakeInstance(solver, arguments); }).value();
    const sdk::SearchResult result = instance->Solve(options, budget);
    if (!result.path) return false;
    sdk::TextBuffer name;
    instance->Play(*result.path, name,
                   [](auto /*move*/, auto /*cost*/, const sdk::PathState& state) {
                     return !state.Text().empty();
                   });
    return true;
  };
  if (!solves(scrambles[0])) return 1;  // Forcing the strategy builds the table.
  options.forced = nullptr;
  const auto start = std::chrono::steady_clock::now();
  if (!std::all_of(scrambles.begin(), scrambles.end(), solves)) return 1;
  std::cout << std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
                       .count() /
                   static_cast<double>(scrambles.size());
}
