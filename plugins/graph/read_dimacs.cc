#include <optional>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "plugins/graph/read_edges.h"
#include "plugins/reading/fault.h"
#include "plugins/reading/lines.h"
#include "puzzled/quote.h"

namespace puzzled::graph {
namespace {

struct Statement {
  uint64_t line;
  std::vector<absl::string_view> words;
};

std::optional<Statement> NextStatement(reading::Lines& lines) {
  constexpr int kMaxWords = 8;
  while (const std::optional<reading::Line> line = lines.Next()) {
    Statement statement = {line->number, {}};
    for (const absl::string_view word :
         absl::StrSplit(line->text, absl::ByAnyChar(" \t"), absl::SkipEmpty())) {
      statement.words.push_back(word);
      if (statement.words.size() == kMaxWords) break;
    }
    if (!statement.words.empty() && statement.words[0] != "c") return statement;
  }
  return std::nullopt;
}

}  // namespace

bool IsDimacs(absl::string_view text) {
  reading::Lines lines(text);
  const std::optional<Statement> first = NextStatement(lines);
  return first && first->words.size() == 4 && first->words[0] == "p" &&
         reading::IsDigits(first->words[2]) && reading::IsDigits(first->words[3]);
}

EdgeList ReadDimacs(absl::string_view text) {
  reading::Lines lines(text);
  const Statement problem = NextStatement(lines).value();
  const bool has_arcs = problem.words[1] == "sp";
  if (!has_arcs && problem.words[1] != "edge" && problem.words[1] != "col") {
    reading::RefuseLine(problem.line, "of DIMACS problems, `sp` and `edge` are read, but not ",
                        Quote(problem.words[1]));
  }
  Node nodes = 0;
  uint64_t count = 0;
  if (!absl::SimpleAtoi(problem.words[2], &nodes) || nodes == 0 || nodes > EdgeList::kMaxNodes ||
      !absl::SimpleAtoi(problem.words[3], &count) || count > EdgeList::kMaxEdges) {
    reading::RefuseLine(problem.line, "there must be 1 to ", EdgeList::kMaxNodes,
                        " nodes and up to ", EdgeList::kMaxEdges, " edges");
  }

  std::vector<Edge> edges;
  while (const std::optional<Statement> statement = NextStatement(lines)) {
    const std::vector<absl::string_view>& words = statement->words;
    if (words[0] != (has_arcs ? "a" : "e") || words.size() != (has_arcs ? 4 : 3)) {
      reading::RefuseLine(statement->line, "expected ", has_arcs ? "`a u v cost`" : "`e u v`");
    }
    const auto node_at = [&](size_t at) {
      Node number = 0;
      if (absl::SimpleAtoi(words[at], &number) && number >= 1 && number <= nodes) return number - 1;
      reading::RefuseLine(statement->line, Quote(words[at]), " is not a node from 1 to ", nodes);
    };
    const std::optional<Decimal> cost = has_arcs ? Decimal::Parse(words[3]) : Decimal();
    if (!cost || cost->places > 0) {
      reading::RefuseLine(statement->line, "the cost ", Quote(words[3]),
                          " is not a whole number from 0 to 2^63 - 1");
    }
    edges.push_back({node_at(1), node_at(2), cost->digits});
  }
  if (edges.size() != count) {
    reading::RefuseLine(problem.line, "this says that there are ", count,
                        " edges, but the file has ", edges.size());
  }
  return {nodes, std::move(edges),
          has_arcs ? EdgeList::Kind::kDirected : EdgeList::Kind::kUndirected};
}

}  // namespace puzzled::graph
