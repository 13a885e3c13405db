// dijkstra LEAST MOST: the least cost across the grid, by a priority queue and an array.

#include <cstdio>
#include <limits>
#include <queue>
#include <string>

#include "tests/benchmarks/cost_grid.h"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const std::vector<uint8_t> costs =
      puzzled::testing::GridCosts(std::stoi(argv[1]), std::stoi(argv[2]));
  std::vector<int> distances(costs.size(), std::numeric_limits<int>::max());
  using Entry = std::pair<int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  distances[0] = 0;
  queue.emplace(0, 0);
  while (queue.top().second != std::ssize(costs) - 1) {
    const auto [distance, cell] = queue.top();
    queue.pop();
    if (distance > distances[cell]) continue;
    puzzled::testing::ForEachSide(cell, [&, so_far = distance](int next, char /*way*/) {
      if (so_far + costs[next] >= distances[next]) return;
      distances[next] = so_far + costs[next];
      queue.emplace(distances[next], next);
    });
  }
  std::printf("%d\n", distances.back());
}
