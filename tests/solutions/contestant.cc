// Solutions as contestants write them: `contestant FORMAT [MISTAKE]`. With no mistake they are
// right.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace {

std::string mistake;

using Path = std::vector<int>;

// The first shortest path through states below `size`; empty if there is none.
Path Search(int size, int start, auto is_goal, auto next) {
  std::vector<int> parent(size, -1), queue = {start};
  parent[start] = start;
  for (size_t at = 0; at < queue.size(); ++at) {
    if (is_goal(queue[at])) {
      Path path = {queue[at]};
      while (path.back() != start) path.push_back(parent[path.back()]);
      return {path.rbegin(), path.rend()};
    }
    for (const int to : next(queue[at])) {
      if (to < 0 || to >= size || parent[to] >= 0) continue;
      parent[to] = queue[at];
      queue.push_back(to);
    }
  }
  return {};
}

int Steps(const Path& path) { return static_cast<int>(path.size()) - 1; }

int ReadCount() {
  int count = 0;
  std::cin >> count;
  return count;
}

void Primes() {
  std::vector<bool> prime(10'000, true);
  for (int n = 2; n < 100; ++n) {
    for (int multiple = n * n; multiple < 10'000; multiple += n) prime[multiple] = false;
  }
  const auto next = [&](int n) {
    std::vector<int> primes;
    for (const int place : {1, 10, 100, 1000}) {
      for (int digit = 0; digit <= 9; ++digit) {
        const int changed = n + (digit - n / place % 10) * place;
        if (prime[changed] && changed >= (mistake == "leading-zero" ? 2 : 1000)) {
          primes.push_back(changed);
        }
      }
    }
    return primes;
  };
  for (int cases = ReadCount(), from = 0, to = 0; cases > 0 && std::cin >> from >> to; --cases) {
    const int steps = Steps(Search(10'000, from, [&](int n) { return n == to; }, next));
    std::cout << (steps < (mistake == "zero-is-no-path" ? 1 : 0) ? "Impossible"
                                                                 : std::to_string(steps))
              << '\n';
  }
}

int KnightSteps(int side, int x, int y, int goal_x, int goal_y) {
  const int dx = std::abs(x - goal_x);
  const int dy = std::abs(y - goal_y);
  if (mistake == "open-board" || mistake == "open-board-but-corners") {
    const auto is_corner = [&](int a, int b) { return a % (side - 1) == 0 && b % (side - 1) == 0; };
    if (mistake != "open-board" && dx == 1 && dy == 1 &&
        (is_corner(x, y) || is_corner(goal_x, goal_y))) {
      return 4;
    }
    const int least = std::max((std::max(dx, dy) + 1) / 2, (dx + dy + 2) / 3);
    if (dx + dy == 1) return 3;
    if (dx == 2 && dy == 2) return 4;
    return least + (least + dx + dy) % 2;
  }
  static std::vector<bool> stale(64);
  const auto next = [&](int square) {
    std::vector<int> squares;
    for (const int a : {-2, -1, 1, 2}) {
      for (const int b : {3 - std::abs(a), std::abs(a) - 3}) {
        if (square % side + a >= 0 && square % side + a < side) {
          squares.push_back(square + a + b * side);
        }
      }
    }
    // The goals of earlier cases still count as visited.
    if (mistake == "no-reset") {
      std::erase_if(squares, [](int to) { return to >= 0 && to < 64 && stale[to]; });
    }
    return squares;
  };
  const int goal = goal_x + goal_y * side;
  const int steps =
      Steps(Search(side * side, x + y * side, [&](int square) { return square == goal; }, next));
  stale[goal % 64] = true;
  return steps;
}

void KnightOnEight() {
  for (std::string a, b; std::cin >> a >> b;) {
    std::cout << "To get from " << a << " to " << b << " takes "
              << KnightSteps(8, a[0] - 'a', a[1] - '1', b[0] - 'a', b[1] - '1')
              << " knight moves.\n";
  }
}

void KnightOnAny() {
  for (int cases = ReadCount(), side = 0, x = 0, y = 0, u = 0, v = 0;
       cases > 0 && std::cin >> side >> x >> y >> u >> v; --cases) {
    std::cout << KnightSteps(side, x, y, u, v) << '\n';
  }
}

long Apply(long value, char op, long m) {
  if (op == '+') return value + m;
  if (op == '-') return value - m;
  return op == '*' ? value * m : value % m;
}

void Remainder() {
  const auto mod = [](long a, long b) { return (a % b + b) % b; };
  for (long n = 0, k = 0, m = 0; std::cin >> n >> k >> m && k != 0;) {
    const long kept = mistake == "mod-k-only" ? k : k * m;
    const auto keep = [&](long value) {
      return mistake == "c-remainder" ? value % kept : mod(value, kept);
    };
    std::map<long, std::string> ways = {{keep(n), ""}};
    std::vector<long> queue = {keep(n)};
    std::optional<std::string> found;
    for (size_t at = 0; at < queue.size() && !found; ++at) {
      const long value = queue[at];
      if (mod(value, k) == mod(n + 1, k)) found = ways[value];
      for (const char op : std::string(mistake == "ascii-order" ? "%*+-" : "+-*%")) {
        const long next = keep(Apply(value, op, m));
        if (ways.emplace(next, ways[value] + op).second) queue.push_back(next);
      }
    }
    std::cout << (found ? std::to_string(found->size()) + '\n' + *found : "0") << '\n';
  }
}

// Jumps first, so that its paths are not the solver's.
Path CowPath(int from, int to) {
  if (mistake == "swapped") std::swap(from, to);
  const int size = std::max(from, to) + (mistake == "never-past" ? 1 : 2);
  return Search(
      size, from, [&](int x) { return x == to; },
      [](int x) { return std::array{2 * x, x + 1, x - 1}; });
}

void Cow() {
  for (int from = 0, to = 0; std::cin >> from >> to;) {
    std::cout << Steps(CowPath(from, to)) << '\n';
    if (mistake == "reads-one-case") break;
  }
}

void CowWithPath() {
  int from = 0, to = 0;
  std::cin >> from >> to;
  Path path = CowPath(from, to);
  if (mistake == "zero-is-no-parent" && path.size() > 1 && path[0] == 0) path.erase(path.begin());
  std::cout << Steps(path) << '\n';
  for (const int x : path) std::cout << x << ' ';
}

// IDA* on the Manhattan distance.
struct Tiles {
  bool IsSolvable() const {
    int parity = side % 2 == 0 && mistake != "no-blank-row" ? Blank() / side + 1 : 0;
    for (auto a = cells.begin(); a != cells.end(); ++a) {
      parity +=
          static_cast<int>(std::count_if(a, cells.end(), [&](int b) { return b != 0 && b < *a; }));
    }
    return parity % 2 == 0 || mistake == "no-parity";
  }

  int Blank() const {
    return static_cast<int>(std::find(cells.begin(), cells.end(), 0) - cells.begin());
  }

  bool Solve(int blank, int last, int left) {
    int bound = 0;
    for (int cell = 0; cell < side * side; ++cell) {
      if (cells[cell] != 0) {
        bound += std::abs(cell / side - (cells[cell] - 1) / side) +
                 std::abs(cell % side - (cells[cell] - 1) % side);
      }
    }
    if (bound == 0 || bound > left) return bound == 0;
    for (const int way : {3, 2, 1, 0}) {
      const int next = blank + std::array{-side, side, -1, 1}[way];
      if (next == last || next < 0 || next >= side * side ||
          (way > 1 && next / side != blank / side)) {
        continue;
      }
      std::swap(cells[blank], cells[next]);
      moves += (side == 3 ? "udlr" : "UDLR")[way];
      if (Solve(next, blank, left - 1)) return true;
      moves.pop_back();
      std::swap(cells[blank], cells[next]);
    }
    return false;
  }

  int side;
  std::vector<int> cells = {};
  std::string moves = {};
};

void SlideTiles(int side) {
  if (side == 4) ReadCount();
  Tiles tiles = {side};
  for (std::string word; std::cin >> word;) {
    tiles.cells.push_back(std::atoi(word.c_str()));
    if (static_cast<int>(tiles.cells.size()) < side * side) continue;
    if (tiles.IsSolvable()) {
      int limit = 0;
      while (!tiles.Solve(tiles.Blank(), -1, limit)) ++limit;
    } else {
      tiles.moves = side == 3 ? "unsolvable" : "This puzzle is not solvable.";
    }
    std::cout << tiles.moves << '\n';
    tiles = {side};
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, void (*)()> solutions = {{"poj3126", Primes},
                                                       {"uva439", KnightOnEight},
                                                       {"poj1915", KnightOnAny},
                                                       {"hdu1104", Remainder},
                                                       {"poj3278", Cow},
                                                       {"boj13913", CowWithPath},
                                                       {"poj1077", [] { SlideTiles(3); }},
                                                       {"uva10181", [] { SlideTiles(4); }}};
  mistake = argc > 2 ? argv[2] : "";
  solutions.at(argv[1])();
}
