#include "plugins/graph/edge_table.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "plugins/reading/lines.h"
#include "puzzled/quote.h"

namespace puzzled::graph {
namespace {

constexpr char kStrayRowAdvice[] = "; take out a title or a total, or put `# ` before it";

std::string QuoteRow(Fields row) {
  constexpr size_t kMaxQuoted = 24;
  return Quote(absl::StrJoin(row.first(std::min(row.size(), kMaxQuoted)), " "));
}

absl::string_view FieldAt(Fields row, size_t at) { return at < row.size() ? row[at] : ""; }

// Such as `-` or `:`.
bool IsMark(absl::string_view field) {
  return std::all_of(field.begin(), field.end(), absl::ascii_ispunct);
}

// Such as `1,5`, `$12`, `3 min` or `1:30`, but not a date or a code.
bool IsQuantity(absl::string_view field) {
  constexpr char kDigits[] = "0123456789";
  if (Decimal::Parse(field)) return true;
  const size_t first = field.find_first_of(kDigits);
  if (first == absl::string_view::npos) return false;
  const absl::string_view number = field.substr(first, field.find_last_of(kDigits) + 1 - first);
  return std::none_of(field.begin(), field.begin() + first, absl::ascii_isalpha) &&
         number.find_first_not_of("0123456789.,:' ") == absl::string_view::npos;
}

}  // namespace

void EdgeTable::SetHeader(Fields names) {
  has_begun_ = true;
  if (TakeHeader(names)) return;
  builder_.Refuse("none of ", QuoteRow(names),
                  " names the ends of an edge, as `from` and `to` or `source` and `target` do");
}

void EdgeTable::Add(Fields row) {
  while (!row.empty() && row.back().empty()) row = row.first(row.size() - 1);
  if (row.empty()) return;
  if (!std::exchange(has_begun_, true) && TakeHeader(row)) {
    header_may_be_edge_ = row.size() == 2;
  } else if (columns_) {
    AddByName(row);
  } else {
    AddByPosition(row);
  }
}

bool EdgeTable::TakeHeader(Fields row) {
  constexpr size_t kMaxColumns = 1000;
  if (row.size() > kMaxColumns) return false;
  columns_ = Columns::Find(row);
  if (!columns_) return false;
  names_ = std::vector<std::string>(row.begin(), row.end());
  if (columns_->hints_at_directions) builder_.SuspectDirections();
  if (columns_->cost) return true;
  for (const size_t at : columns_->unknown) possible_costs_.push_back({at});
  return true;
}

void EdgeTable::AddByPosition(Fields row) {
  if (row.size() == 1) {
    builder_.Refuse(Quote(row[0]), " is not `u v` or `u v cost`", kStrayRowAdvice,
                    "; a node with no edge is written (u)");
  }
  if (row.size() > 3) {
    builder_.Refuse(QuoteRow(row), " is not `u v` or `u v cost`",
                    "; further columns need a header that names `from`, `to` and any `cost`");
  }
  if (row.size() == 3 && !row[1].empty() && IsMark(row[1])) {
    builder_.Refuse(Quote(row[1]), " stands between two nodes; write `u v`, `u -> v` or `u -- v`");
  }
  if (row.size() == 3 && !absl::ascii_isdigit(row[2][0]) && NamesCosts(row[2]) &&
      !builder_.empty()) {
    builder_.Refuse("a header must come before all the edges", kStrayRowAdvice);
  }
  std::optional<uint64_t>& first = row.size() == 3 ? first_with_cost_ : first_without_cost_;
  if (!first) first = builder_.place();
  AddEdge(row[0], row[1], row.size() == 3 ? row[2] : "", Way::kUnsaid);
  if (first_with_cost_ && first_without_cost_ && !rules_.costs_may_be_missing) {
    reading::Refuse(builder_.unit(), " ", *first_without_cost_, " has an empty cost, but ",
                    builder_.unit(), " ", *first_with_cost_, " has one; give every edge its cost");
  }
}

void EdgeTable::AddByName(Fields row) {
  if (row.size() > names_.size()) {
    builder_.Refuse(QuoteRow(row), " has ", row.size(), " columns, but the header has ",
                    names_.size(), "; a name with the separator in it goes in double quotes");
  }
  const absl::string_view cost = columns_->cost ? FieldAt(row, *columns_->cost) : "";
  if (columns_->cost && cost.empty()) {
    reading::Refuse(builder_.unit(), " ", builder_.place(), " has an empty cost, in the column ",
                    Quote(names_[*columns_->cost]));
  }
  for (PossibleCost& column : possible_costs_) {
    const absl::string_view field = FieldAt(row, column.at);
    if (field.empty()) continue;
    if (IsQuantity(field)) {
      ++column.quantities;
    } else {
      ++column.others;
    }
  }
  AddEdge(FieldAt(row, columns_->from), FieldAt(row, columns_->to), cost, WayIn(row));
}

Way EdgeTable::WayIn(Fields row) const {
  if (const std::optional<size_t> at = columns_->directed) {
    const absl::string_view said = FieldAt(row, *at);
    bool is_directed = false;
    if (absl::SimpleAtob(said, &is_directed)) return is_directed ? Way::kForwards : Way::kBoth;
    builder_.Refuse(Quote(said), " in the column ", Quote(names_[*at]), " is neither yes nor no");
  }
  const absl::string_view type = columns_->type ? FieldAt(row, *columns_->type) : "";
  if (absl::EqualsIgnoreCase(type, "directed")) return Way::kForwards;
  return absl::EqualsIgnoreCase(type, "undirected") ? Way::kBoth : Way::kUnsaid;
}

void EdgeTable::AddEdge(absl::string_view from, absl::string_view to, absl::string_view cost,
                        Way way) {
  if (from.empty() || to.empty()) builder_.Refuse("a node's name is empty", kStrayRowAdvice);
  const size_t mark = cost.find_first_of(",.");
  if (!rules_.has_decimal_commas || mark == absl::string_view::npos) {
    return builder_.AddEdge(from, to, cost, way);
  }
  const bool may_be_thousands = mark >= 1 && mark <= 3 && cost[0] != '0' && cost.size() == mark + 4;
  if (may_be_thousands) {
    builder_.Refuse("the cost ", Quote(cost),
                    " could have a thousands separator or a decimal mark; take the separator out, "
                    "or add a 0 to the decimals");
  }
  std::string with_point(cost);
  with_point[mark] = '.';
  builder_.AddEdge(from, to, Decimal::Parse(with_point) ? with_point : cost, way);
}

void EdgeTable::Finish() {
  for (const PossibleCost& column : possible_costs_) {
    if (column.quantities == 0 || column.quantities < column.others) continue;
    reading::Refuse(
        "the column ", Quote(names_[column.at]),
        " holds numbers; if they are the costs, call it `cost`, and if not, take it out");
  }
  // A row such as `start,end` is an edge after all, if those are nodes.
  if (!header_may_be_edge_) return;
  if (!builder_.empty() && !builder_.Has(names_[0]) && !builder_.Has(names_[1])) return;
  if (columns_->from != 0) {
    reading::Refuse(
        "its first row could be a header or an edge; put the header `from,to` above it "
        "if it is an edge");
  }
  builder_.AddEdge(names_[0], names_[1], "", Way::kUnsaid);
}

}  // namespace puzzled::graph
