#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "plugins/graph/edge_table.h"
#include "plugins/graph/edge_words.h"
#include "plugins/graph/read_edges.h"
#include "plugins/reading/csv.h"
#include "puzzled/quote.h"

namespace puzzled::graph {
namespace {

using reading::Line;

// In place of a table's separator.
constexpr char kWords = ' ';

std::vector<absl::string_view> RoughWords(absl::string_view text) {
  return absl::StrSplit(text, absl::ByAnyChar(" \t,;\""), absl::SkipEmpty());
}

// Such as "u" for `(u)`.
std::optional<absl::string_view> LoneNode(absl::string_view word) {
  const bool is_one = word.size() > 2 && word.front() == '(' && word.back() == ')';
  return is_one ? std::optional(word.substr(1, word.size() - 2)) : std::nullopt;
}

// `#x` with no blank begins a comment in some files and a name in others.
bool IsComment(Line line) {
  const absl::string_view text = absl::StripAsciiWhitespace(line.text);
  if (BeginsComment(text)) return true;
  if (!absl::StartsWith(text, "#")) return false;
  const std::vector<absl::string_view> words = RoughWords(text.substr(1));
  const bool could_be_edge = text.find_first_of(",;\t>") != absl::string_view::npos ||
                             words.size() == 2 || (words.size() == 3 && Decimal::Parse(words[2]));
  if (!could_be_edge || Columns::Find(words)) return true;
  reading::RefuseLine(line.number, Quote(text),
                      " could be a comment or an edge; put a blank after the # of a comment, or "
                      "double quotes round a name that begins with #");
}

// SNAP's files begin with "# Directed graph", and KONECT's with "% asym".
void HeedComment(absl::string_view comment, EdgeListBuilder& builder) {
  const std::string plain = absl::AsciiStrToLower(comment);
  const std::vector<absl::string_view> words =
      absl::StrSplit(plain, absl::ByAnyChar(" \t#%/:=,;.()"), absl::SkipEmpty());
  if (words.empty()) return;
  const bool is_label = words.size() == 1 || words[1] == "graph" || words[1] == "network";
  if (words[0] == "asym" || (words[0] == "directed" && is_label)) {
    builder.SetKind(EdgeList::Kind::kDirected);
  } else if (std::ranges::count(words, "directed") + std::ranges::count(words, "digraph") > 0) {
    builder.SuspectDirections();
  }
}

std::string OutsideQuotes(absl::string_view text) {
  std::string outside;
  bool in_quotes = false;
  for (const char c : text) {
    in_quotes ^= c == '"';
    if (!in_quotes) outside += c == '"' ? 'q' : c;
  }
  return outside;
}

// Whether semicolons part the fields of edges, and not whole edges: then some part is one word.
bool HasFieldsBetweenSemicolons(reading::Lines lines) {
  while (const std::optional<Line> line = lines.Next()) {
    if (!absl::StrContains(line->text, ';') || IsComment(*line)) continue;
    const std::string outside = OutsideQuotes(line->text);
    for (const absl::string_view part : absl::StrSplit(outside, ';', absl::SkipWhitespace())) {
      const std::vector<absl::string_view> words = RoughWords(part);
      const bool has_arrow = part.find_first_of("<>") != absl::string_view::npos;
      if (words.size() == 1 && !has_arrow && !LoneNode(words[0])) return true;
    }
  }
  return false;
}

// The first line with data decides, but for its comment.
char FindSeparator(const reading::Lines& whole) {
  reading::Lines lines = whole;
  std::optional<Line> line = lines.Next();
  while (line && (reading::IsBlank(line->text) || IsComment(*line))) line = lines.Next();
  if (!line) return kWords;
  const std::string outside = OutsideQuotes(absl::StripAsciiWhitespace(line->text));
  const absl::string_view first = absl::string_view(outside).substr(0, outside.find(" # "));
  if (absl::StrContains(first, "->") || absl::StrContains(first, " {")) return kWords;
  if (absl::StrContains(first, ';')) return HasFieldsBetweenSemicolons(whole) ? ';' : kWords;
  if (absl::StrContains(first, ",\t")) return ',';
  if (absl::StrContains(first, '\t')) return '\t';
  return absl::StrContains(first, ',') ? ',' : kWords;
}

class EdgeLines {
 public:
  explicit EdgeLines(char separator)
      : separator_(separator),
        table_(builder_, {.costs_may_be_missing = separator == kWords,
                          .has_decimal_commas = separator == ';'}) {}

  EdgeList Read(reading::Lines lines) && {
    uint64_t lines_with_data = 0;
    while (const std::optional<Line> line = lines.Next()) {
      if (!csv_.in_record() && IsComment(*line)) {
        if (builder_.empty()) HeedComment(line->text, builder_);
        continue;
      }
      if (!reading::IsBlank(line->text)) ++lines_with_data;
      if (separator_ == kWords) {
        ReadWords(*line);
      } else if (csv_.Add(*line)) {
        ReadRecord();
      }
    }
    csv_.Finish();
    table_.Finish();
    if (lines_with_data > 1 && !table_.has_header()) {
      builder_.RefuseCounts();
      builder_.RefuseMatrix();
      builder_.RefuseWordBetweenNodes();
    }
    if (separator_ != kWords && !table_.has_header()) builder_.RefuseCostsInNames();
    if (separator_ != kWords) builder_.NoteLookalikes();
    return std::move(builder_).Finish();
  }

 private:
  void ReadRecord() {
    builder_.MoveTo(csv_.first_line());
    row_.assign(csv_.fields().begin(), csv_.fields().end());
    // With no header to go by, several tabs in a row only line the columns up.
    const bool may_be_header = builder_.empty() && Columns::Find(row_);
    if (separator_ == '\t' && !table_.has_header() && !may_be_header) std::erase(row_, "");
    AddRow();
  }

  void AddRow() {
    const bool is_alone =
        !row_.empty() && std::all_of(row_.begin() + 1, row_.end(), reading::IsBlank);
    if (const auto node = is_alone ? LoneNode(row_[0]) : std::nullopt) {
      builder_.AddNode(*node);
    } else {
      table_.Add(row_);
    }
  }

  void ReadWords(Line line) {
    builder_.MoveTo(line.number);
    EdgeWords words(line);
    while (words.NextPart()) {
      const std::vector<Token>& tokens = words.tokens();
      const auto is_link = [](const Token& token) { return token.kind >= Token::kRightArrow; };
      if (tokens[0].kind == Token::kOpen) {
        ReadQuotedNode(tokens);
      } else if (std::ranges::any_of(tokens, is_link)) {
        ReadLink(tokens);
      } else if (tokens.size() > 2 && absl::StartsWith(tokens[2].text, "{")) {
        ReadAttributes(tokens);
      } else {
        ReadRow(tokens);
      }
    }
  }

  void ReadQuotedNode(const std::vector<Token>& tokens) {
    if (tokens.size() != 3 || tokens[2].kind != Token::kClose) {
      builder_.Refuse("brackets hold one node with no edge, as in (u)");
    }
    builder_.AddNode(tokens[1].text);
  }

  void ReadLink(const std::vector<Token>& tokens) {
    const bool has_cost = tokens.size() == 4 && tokens[3].is_name();
    if ((tokens.size() != 3 && !has_cost) || !tokens[0].is_name() || !tokens[2].is_name()) {
      builder_.Refuse(
          "an edge with an arrow is `u -> v` or `u -> v cost`, with a line or a "
          "semicolon before the next; a name with blanks goes in double quotes");
    }
    absl::string_view from = NameIn(tokens[0]);
    absl::string_view to = NameIn(tokens[2]);
    if (tokens[1].kind == Token::kLeftArrow) std::swap(from, to);
    builder_.AddEdge(from, to, has_cost ? tokens[3].text : "",
                     tokens[1].kind == Token::kBothArrows ? Way::kBoth : Way::kForwards);
  }

  // NetworkX writes `u v {}` or `u v {'weight': 3}`.
  void ReadAttributes(const std::vector<Token>& tokens) {
    const bool has_none = tokens.size() == 3 && tokens[2].text == "{}";
    absl::string_view cost = tokens.size() == 4 ? tokens[3].text : "";
    const bool has_weight = tokens[2].text == "{'weight':" && absl::ConsumeSuffix(&cost, "}");
    if (!has_none && !has_weight) {
      builder_.Refuse(
          "of NetworkX's attributes, only a weight by itself is read; write the file "
          "with write_weighted_edgelist, or with data=False");
    }
    builder_.AddEdge(NameIn(tokens[0]), NameIn(tokens[1]), cost, Way::kUnsaid);
  }

  // Commas may stand between the words, but then between all of them.
  void ReadRow(const std::vector<Token>& tokens) {
    const size_t commas = std::ranges::count(tokens, Token::kComma, &Token::kind);
    row_.clear();
    for (size_t at = 0; at < tokens.size(); at += commas > 0 ? 2 : 1) {
      const bool is_last = at + 1 == tokens.size();
      const bool is_parted = commas == 0 || is_last ||
                             (tokens[at + 1].kind == Token::kComma && at + 2 < tokens.size());
      if (!tokens[at].is_name() || !is_parted) {
        builder_.Refuse(
            "it mixes commas with blanks, or has an empty field; a CSV file has commas "
            "from its first line on, so take out any title or put `# ` before it");
      }
      row_.push_back(tokens.size() == 1 ? tokens[at].text : NameIn(tokens[at]));
    }
    // Two words are always an edge, even if they might be a header.
    if (row_.size() == 2 && builder_.empty() && !table_.has_header()) table_.RuleOutHeader();
    AddRow();
  }

  // Marks at the end of a word belong to some other notation, such as `1: 2 3` or `(1 2)`.
  absl::string_view NameIn(const Token& token) const {
    const absl::string_view word = token.text;
    const auto count = [&](absl::string_view marks) {
      return std::ranges::count_if(word, [&](char c) { return absl::StrContains(marks, c); });
    };
    if (token.kind == Token::kQuoted || std::ranges::all_of(word, absl::ascii_isalnum)) return word;
    if (word.back() != ':' && count("([{") == count(")]}")) return word;
    builder_.Refuse(Quote(word),
                    " has a colon or a bracket that an edge `u v cost` does not; if "
                    "that is a part of the name, put the name in double quotes");
  }

  const char separator_;
  EdgeListBuilder builder_{"line"};
  EdgeTable table_;
  reading::CsvReader csv_{separator_};
  std::vector<absl::string_view> row_;
};

}  // namespace

EdgeList ReadEdgeLines(absl::string_view text) {
  reading::Lines lines(text);
  // Excel's way to name the separator.
  const absl::string_view first = reading::Lines(text).Next().value_or(Line{1, ""}).text;
  if (first.size() == 5 && absl::StartsWith(first, "sep=") && first[4] != '"') {
    lines.Next();
    return EdgeLines(first[4]).Read(lines);
  }
  return EdgeLines(FindSeparator(lines)).Read(lines);
}

}  // namespace puzzled::graph
