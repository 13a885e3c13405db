// Pancakes with the tag Permutes, which they do not deserve: the largest cannot be turned over when
// it is on top.

#include <numeric>

#include "absl/strings/str_join.h"
#include "puzzled/plugin.h"

namespace {

struct Bender {
  static constexpr char kName[] = "bender";
  static constexpr char kSummary[] = "Turn over the top of a stack until it is sorted";
  static constexpr char kExample[] = "5";
  using State = std::vector<int>;

  int size = 0;

  void Parameters(auto declare) {
    declare.Required("size", size, puzzled::Bounds{3, 6}, "a count");
  }

  State Goal() const {
    State stack(size);
    std::iota(stack.begin(), stack.end(), 1);
    return stack;
  }

  State Start() const {
    State stack = Goal();
    std::swap(stack[0], stack[1]);
    return stack;
  }

  void Moves(const State& stack, auto move) const {
    for (int count = 2; count <= size && stack[0] != size; ++count) {
      State next = stack;
      std::reverse(next.begin(), next.begin() + count);
      move(next, count);
    }
  }

  static std::string Text(const State& stack) { return absl::StrJoin(stack, " "); }
};

}  // namespace

PUZZLED_PLUGIN(Bender, puzzled::Permutes<>)
