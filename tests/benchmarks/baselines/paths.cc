// Tuned contest programs for mazes and graphs: `paths FORMAT < input`. Each reads all its input at
// once, and searches on flat arrays.

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <queue>
#include <string>
#include <vector>

namespace {

char input[1 << 26];
char* at = input;

int ReadNumber() {
  while (*at < '0') ++at;
  int number = 0;
  for (; *at >= '0'; ++at) number = 10 * number + (*at - '0');
  return number;
}

// The line ends serve as walls at the sides.
void Labyrinth() {
  const int rows = ReadNumber();
  const int stride = ReadNumber() + 1;
  char* const map = at + 1;
  const int size = rows * stride;
  const int start = static_cast<int>(std::find(map, map + size, 'A') - map);
  const int goal = static_cast<int>(std::find(map, map + size, 'B') - map);
  std::vector<int> queue = {start};
  queue.reserve(size);
  map[goal] = '.';
  for (size_t head = 0; head < queue.size() && map[goal] == '.'; ++head) {
    const auto enter = [&](int next, char way) {
      if (next < 0 || map[next] != '.') return;
      map[next] = way;
      queue.push_back(next);
    };
    const int cell = queue[head];
    enter(cell - stride, 'U');
    enter(cell + stride, 'D');
    enter(cell - 1, 'L');
    enter(cell + 1, 'R');
  }
  if (map[goal] == '.') {
    std::puts("NO");
    return;
  }
  std::string way;
  for (int cell = goal; cell != start;) {
    way += map[cell];
    if (way.back() == 'U' || way.back() == 'D') cell += way.back() == 'U' ? stride : -stride;
    if (way.back() == 'L' || way.back() == 'R') cell += way.back() == 'L' ? 1 : -1;
  }
  std::reverse(way.begin(), way.end());
  std::printf("YES\n%zu\n%s\n", way.size(), way.c_str());
}

struct Graph {
  struct Arc {
    int to;
    int next;
    int cost;
  };

  void Add(int from, int to, int cost) {
    arcs.push_back({to, firsts[from], cost});
    firsts[from] = static_cast<int>(arcs.size()) - 1;
  }

  std::vector<int> firsts;
  std::vector<Arc> arcs;
};

Graph ReadGraph(bool with_costs) {
  Graph graph;
  graph.firsts.assign(ReadNumber() + 1, -1);
  const int edges = ReadNumber();
  graph.arcs.reserve(size_t{2} * edges);
  for (int edge = 0; edge < edges; ++edge) {
    const int u = ReadNumber();
    const int v = ReadNumber();
    graph.Add(u, v, with_costs ? ReadNumber() : 1);
    if (!with_costs) graph.Add(v, u, 1);
  }
  return graph;
}

void MessageRoute() {
  const Graph graph = ReadGraph(/*with_costs=*/false);
  const int last = static_cast<int>(graph.firsts.size()) - 1;
  std::vector<int> onwards(last + 1);
  std::vector<int> queue = {last};
  onwards[last] = last;
  for (size_t head = 0; head < queue.size() && onwards[1] == 0; ++head) {
    for (int arc = graph.firsts[queue[head]]; arc >= 0; arc = graph.arcs[arc].next) {
      const int next = graph.arcs[arc].to;
      if (onwards[next] != 0) continue;
      onwards[next] = queue[head];
      queue.push_back(next);
    }
  }
  if (onwards[1] == 0) {
    std::puts("IMPOSSIBLE");
    return;
  }
  std::string route = "1";
  int count = 1;
  for (int node = 1; node != last; node = onwards[node], ++count)
    route += ' ' + std::to_string(onwards[node]);
  std::printf("%d\n%s\n", count, route.c_str());
}

void CheapestFare() {
  const Graph graph = ReadGraph(/*with_costs=*/true);
  const int from = ReadNumber();
  const int to = ReadNumber();
  std::vector<int64_t> costs(graph.firsts.size(), INT64_MAX);
  std::priority_queue<std::pair<int64_t, int>> queue;
  costs[from] = 0;
  queue.emplace(0, from);
  while (!queue.empty() && queue.top().second != to) {
    const auto [negated, node] = queue.top();
    queue.pop();
    for (int arc = -negated == costs[node] ? graph.firsts[node] : -1; arc >= 0;
         arc = graph.arcs[arc].next) {
      const int next = graph.arcs[arc].to;
      const int64_t cost = costs[node] + graph.arcs[arc].cost;
      if (cost >= costs[next]) continue;
      costs[next] = cost;
      queue.emplace(-cost, next);
    }
  }
  std::puts(std::to_string(queue.empty() ? -1 : costs[to]).c_str());
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2 || std::fread(input, 1, sizeof input - 1, stdin) == 0) return 1;
  const std::string format = argv[1];
  if (format == "cses1193") Labyrinth();
  if (format == "cses1667") MessageRoute();
  if (format == "boj1916") CheapestFare();
}
