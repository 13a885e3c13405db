#include "plugins/graph/read_edges.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "plugins/reading/fault.h"
#include "plugins/reading/lines.h"

namespace puzzled::graph {
namespace {

// From its first line that is no comment, in lower case.
std::string StartOf(absl::string_view text) {
  constexpr size_t kEnough = 200;
  reading::Lines lines(text);
  while (const std::optional<reading::Line> line = lines.Next()) {
    const absl::string_view start = absl::StripLeadingAsciiWhitespace(line->text);
    if (start.empty() || absl::StartsWith(start, "#") || absl::StartsWith(start, "//")) continue;
    return absl::AsciiStrToLower(text.substr(start.data() - text.data(), kEnough));
  }
  return "";
}

// Null if the text is in none of the forms that are known and not read.
const char* NameOfUnreadForm(absl::string_view start) {
  const auto starts = [&](absl::string_view prefix) { return absl::StartsWith(start, prefix); };
  if (starts("<?xml") || starts("<graph") || starts("<gexf")) return "XML, such as GraphML";
  if (starts("*vertices") || starts("*network")) return "in Pajek's format";
  if (starts("%%matrixmarket")) return "in the Matrix Market format";
  if (starts("creator \"")) return "GML";
  absl::ConsumePrefix(&start, "strict ");
  const size_t bracket = start.find_first_of("{[");
  const std::vector<absl::string_view> words =
      absl::StrSplit(start.substr(0, bracket), absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
  const bool is_graph = !words.empty() && (words[0] == "graph" || words[0] == "digraph");
  if (is_graph && bracket != absl::string_view::npos && words.size() <= 6) {
    return start[bracket] == '{' ? "in Graphviz's DOT language" : "GML";
  }
  return starts("/*") ? "in Graphviz's DOT language, or the like" : nullptr;
}

}  // namespace

EdgeList ReadEdges(absl::string_view text) {
  text = reading::Unwrapped(text);
  const std::string start = StartOf(text);
  if (const char* const form = NameOfUnreadForm(start)) {
    reading::Refuse("it is ", form,
                    ", which is not read; give `u v` or `u -> v` on each line, with any cost after "
                    "it, or CSV, JSON or DIMACS");
  }
  if (start.starts_with('[') || start.starts_with('{')) return ReadJsonEdges(text);
  return IsDimacs(text) ? ReadDimacs(text) : ReadEdgeLines(text);
}

}  // namespace puzzled::graph
