#include "plugins/sokoban/runs.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "plugins/reading/fault.h"

namespace puzzled::sokoban {
namespace {

using reading::Refuse;

// It stops at a closing bracket, or at the end.
std::string ExpandGroup(absl::string_view& text, size_t max_size, int depth) {
  constexpr int kMaxDepth = 8;
  if (depth > kMaxDepth) Refuse("its brackets are too deep");
  std::string expanded;
  while (!text.empty() && text[0] != ')') {
    size_t count = absl::ascii_isdigit(text[0]) ? 0 : 1;
    for (; !text.empty() && absl::ascii_isdigit(text[0]); text.remove_prefix(1)) {
      count = std::min(10 * count + (text[0] - '0'), max_size + 1);
    }
    if (text.empty() || text[0] == ')') Refuse("a count has nothing after it");
    if (count == 0) Refuse("a count is 0");
    std::string unit(1, text[0]);
    text.remove_prefix(1);
    if (unit == "(") {
      unit = ExpandGroup(text, max_size, depth + 1);
      if (!absl::ConsumePrefix(&text, ")")) Refuse("a ( is never closed");
    }
    if (expanded.size() + uint64_t{count} * unit.size() > max_size) Refuse("it is too large");
    for (; count > 0 && !unit.empty(); --count) expanded += unit;
  }
  return expanded;
}

}  // namespace

absl::StatusOr<std::string> ExpandRuns(absl::string_view text, size_t max_size) {
  return reading::Catching([&] {
    std::string expanded = ExpandGroup(text, max_size, 0);
    if (!text.empty()) Refuse("a ) closes no bracket");
    return expanded;
  });
}

}  // namespace puzzled::sokoban
