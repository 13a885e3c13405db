// Searches as a textbook gives them, to time the engine against. Reads cases in the format `lines`.
//
//   textbook rush-hour    breadth-first search with std::unordered_map, on the plugin's own rules
//   textbook prime-path   A*, with Miller-Rabin by % on 128-bit products

#include <iostream>
#include <queue>
#include <string>
#include <tuple>
#include <unordered_map>

#include "plugins/rush-hour/rush_hour.h"

namespace {

int BreadthFirst(const puzzled::RushHour& puzzle) {
  if (puzzle.IsGoal(puzzle.Start())) return 0;
  std::unordered_map<uint64_t, int> distance = {{puzzle.Start(), 0}};
  std::queue<uint64_t> queue({puzzle.Start()});
  for (int found = -1; !queue.empty(); queue.pop()) {
    const int steps = distance[queue.front()] + 1;
    puzzle.Moves(queue.front(), [&](uint64_t next, const auto&... /*name*/) {
      if (!distance.try_emplace(next, steps).second) return;
      queue.push(next);
      if (puzzle.IsGoal(next)) found = steps;
    });
    if (found >= 0) return found;
  }
  return -1;
}

uint64_t Multiply(uint64_t a, uint64_t b, uint64_t n) { return __uint128_t{a} * b % n; }

bool IsPrime(uint64_t n) {
  constexpr uint64_t kBases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  for (const uint64_t base : kBases) {
    if (n % base == 0) return n == base;
  }
  const int twos = std::countr_zero(n - 1);
  for (uint64_t base : kBases) {
    uint64_t x = 1;
    for (uint64_t exponent = (n - 1) >> twos; exponent > 0;
         exponent /= 2, base = Multiply(base, base, n)) {
      if (exponent % 2 == 1) x = Multiply(x, base, n);
    }
    if (x == 1) continue;
    for (int round = 1; round < twos && x != n - 1; ++round) x = Multiply(x, x, n);
    if (x != n - 1) return false;
  }
  return true;
}

// Among equal estimates it takes the deepest first, as the engine does.
int AStar(uint64_t from, uint64_t to) {
  const auto differing = [&](uint64_t n) {
    int count = 0;
    for (uint64_t goal = to; goal > 0; goal /= 10, n /= 10) count += n % 10 != goal % 10 ? 1 : 0;
    return count;
  };
  std::unordered_map<uint64_t, int> distance = {{from, 0}};
  std::priority_queue<std::tuple<int, int, uint64_t>> open;
  for (open.emplace(-differing(from), 0, from); !open.empty();) {
    const auto [estimate, steps, prime] = open.top();
    open.pop();
    if (prime == to) return steps;
    if (steps > distance[prime]) continue;
    for (uint64_t place = 1; place <= prime; place *= 10) {
      for (uint64_t digit = place > prime / 10 ? 1 : 0; digit <= 9; ++digit) {
        const uint64_t next = prime - prime / place % 10 * place + digit * place;
        if (next == prime || !IsPrime(next)) continue;
        const auto [known, added] = distance.try_emplace(next, steps + 1);
        if (!added && known->second <= steps + 1) continue;
        known->second = steps + 1;
        open.emplace(-(steps + 1 + differing(next)), steps + 1, next);
      }
    }
  }
  return -1;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc == 2 && std::string(argv[1]) == "prime-path") {
    for (uint64_t from = 0, to = 0; std::cin >> from >> to;) std::cout << AStar(from, to) << '\n';
    return 0;
  }
  for (puzzled::RushHour puzzle; std::cin >> puzzle.board; puzzle = {}) {
    if (!puzzle.Prepare().ok()) return 2;
    std::cout << BreadthFirst(puzzle) << '\n';
  }
}
