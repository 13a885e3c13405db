#include "plugins/graph/columns.h"

#include <array>
#include <string>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "plugins/graph/decimal.h"
#include "plugins/reading/fault.h"
#include "puzzled/quote.h"

namespace puzzled::graph {
namespace {

using Words = std::span<const char* const>;

constexpr std::array kFromWords = {"from", "source", "src", "start", "origin", "parent", "u"};
constexpr std::array kToWords = {"to", "target", "dst", "dest", "destination", "end", "child", "v"};
constexpr std::array kCostNames = {"cost", "weight"};
constexpr std::array kCostWords = {"cost",     "weight", "w",       "distance", "dist",    "length",
                                   "duration", "time",   "minutes", "seconds",  "hours",   "km",
                                   "miles",    "metres", "meters",  "price",    "latency", "fare"};
constexpr std::array kDirectedNames = {"directed", "is directed", "oneway", "one way"};
constexpr std::array kDirectionWords = {"directed", "undirected", "direction", "bidirectional",
                                        "oneway",   "twoway",     "arrows",    "reverse"};
constexpr std::array kRowNumberNames = {"", "id", "edge id", "index", "key", "no", "unnamed 0"};

// In lower case, with a blank between its words: "from node id" for "FromNodeId".
std::string PlainName(absl::string_view name) {
  std::string plain;
  char before = ' ';
  for (const char c : name) {
    if (absl::ascii_isupper(c) && absl::ascii_islower(before)) plain += ' ';
    const bool is_mark = absl::ascii_isascii(c) && !absl::ascii_isalnum(c);
    plain += is_mark ? ' ' : absl::ascii_tolower(c);
    before = c;
  }
  absl::RemoveExtraAsciiWhitespace(&plain);
  return plain;
}

bool IsAmong(absl::string_view plain, Words words) { return absl::c_linear_search(words, plain); }

bool HasWordAmong(const std::string& plain, Words words) {
  const std::vector<absl::string_view> parts = absl::StrSplit(plain, ' ');
  return absl::c_any_of(parts, [&](absl::string_view part) { return IsAmong(part, words); });
}

class Header {
 public:
  explicit Header(std::span<const absl::string_view> names) : names_(names) {
    for (const absl::string_view name : names) plain_.push_back(PlainName(name));
  }

  std::optional<Columns> Read() const {
    const std::vector<size_t> froms = Matches(kFromWords, kFromWords, kCostWords);
    const std::vector<size_t> tos = Matches(kToWords, kToWords, kCostWords);
    Columns columns;
    if (!froms.empty() && !tos.empty() && froms != tos) {
      columns.from = TheOne(froms, "from");
      columns.to = TheOne(tos, "to");
      // Such as `North End, Start Street`, which is sooner an edge than a header the wrong way
      // round.
      const bool is_doubtful = plain_.size() == 2 && columns.from == 1 &&
                               !(IsAmong(plain_[0], kToWords) && IsAmong(plain_[1], kFromWords));
      if (is_doubtful) return std::nullopt;
    } else if (!BeginsWithEnds()) {
      return std::nullopt;
    }
    std::vector<size_t> costs = Matches(kCostNames, kCostWords, {});
    std::erase_if(costs, [&](size_t at) { return at == columns.from || at == columns.to; });
    if (!costs.empty()) columns.cost = TheOne(costs, "cost");
    for (size_t at = 0; at < plain_.size(); ++at) {
      if (at == columns.from || at == columns.to || at == columns.cost) continue;
      if (IsAmong(plain_[at], kDirectedNames)) {
        columns.directed = at;
      } else if (plain_[at] == "type") {
        columns.type = at;
      } else if (HasWordAmong(plain_[at], kDirectionWords)) {
        columns.hints_at_directions = true;
      } else if (!IsAmong(plain_[at], kRowNumberNames)) {
        columns.unknown.push_back(at);
      }
    }
    return columns;
  }

 private:
  // The columns with one of the `exact` names, or failing that, with one of `words` in their name.
  std::vector<size_t> Matches(Words exact, Words words, Words excluded) const {
    std::vector<size_t> whole;
    std::vector<size_t> partial;
    for (size_t at = 0; at < plain_.size(); ++at) {
      if (IsAmong(plain_[at], exact)) whole.push_back(at);
      if (HasWordAmong(plain_[at], words) && !HasWordAmong(plain_[at], excluded)) {
        partial.push_back(at);
      }
    }
    return whole.empty() ? partial : whole;
  }

  size_t TheOne(const std::vector<size_t>& matches, const char* name) const {
    if (matches.size() == 1) return matches[0];
    reading::Refuse("either of the columns ", Quote(names_[matches[0]]), " and ",
                    Quote(names_[matches[1]]), " could be `", name,
                    "`; give that name to the one that is meant, and to no other");
  }

  // Whether the first two columns are the ends, although their names do not say which is which:
  // they are named alike, as `node1` and `node2` are, or there is only a cost beside them.
  bool BeginsWithEnds() const {
    if (plain_.size() == 3 && HasWordAmong(plain_[2], kCostWords)) return true;
    if (plain_.size() < 3 || plain_[0].size() < 2) return false;
    const std::string stem = plain_[0].substr(0, plain_[0].size() - 1);
    const bool is_pair = (plain_[0] == stem + "1" && plain_[1] == stem + "2") ||
                         (plain_[0] == stem + "a" && plain_[1] == stem + "b");
    const auto names_costs = [](const std::string& name) { return HasWordAmong(name, kCostWords); };
    return is_pair && absl::c_any_of(plain_, names_costs);
  }

  const std::span<const absl::string_view> names_;
  std::vector<std::string> plain_;
};

}  // namespace

std::optional<Columns> Columns::Find(std::span<const absl::string_view> names) {
  // Such as "5 km": a cost with its unit is no name.
  const auto is_data = [](absl::string_view name) {
    return !name.empty() && (absl::ascii_isdigit(name[0]) || Decimal::Parse(name));
  };
  if (absl::c_any_of(names, is_data)) return std::nullopt;
  return Header(names).Read();
}

bool NamesDirectedness(absl::string_view name) { return IsAmong(PlainName(name), kDirectedNames); }

bool HintsAtDirections(absl::string_view name) {
  return HasWordAmong(PlainName(name), kDirectionWords);
}

bool NamesCosts(absl::string_view name) { return HasWordAmong(PlainName(name), kCostWords); }

}  // namespace puzzled::graph
