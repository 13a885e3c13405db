#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "plugins/graph/columns.h"
#include "plugins/graph/edge_list_builder.h"

namespace puzzled::graph {

using Fields = std::span<const absl::string_view>;

// Turns rows into edges. They are `u v` or `u v cost`, unless the first is a header that names the
// columns. It throws a Fault.
class EdgeTable {
 public:
  struct Rules {
    bool costs_may_be_missing = false;  // From some rows, where there is no header.
    bool has_decimal_commas = false;
  };

  EdgeTable(EdgeListBuilder& builder, Rules rules) : builder_(builder), rules_(rules) {}

  // For a row that is known to be one.
  void SetHeader(Fields names);

  void RuleOutHeader() { has_begun_ = true; }

  void Add(Fields row);

  // Call it after the last row.
  void Finish();

  bool has_header() const { return columns_.has_value(); }

 private:
  // A column of no known name, and how many of its fields look like costs.
  struct PossibleCost {
    size_t at;
    uint64_t quantities = 0;
    uint64_t others = 0;
  };

  bool TakeHeader(Fields row);
  void AddByPosition(Fields row);
  void AddByName(Fields row);
  Way WayIn(Fields row) const;
  void AddEdge(absl::string_view from, absl::string_view to, absl::string_view cost, Way way);

  EdgeListBuilder& builder_;
  const Rules rules_;
  bool has_begun_ = false;
  std::optional<Columns> columns_;
  std::vector<std::string> names_;
  bool header_may_be_edge_ = false;
  // The first place with a row of that kind.
  std::optional<uint64_t> first_with_cost_;
  std::optional<uint64_t> first_without_cost_;
  std::vector<PossibleCost> possible_costs_;
};

}  // namespace puzzled::graph
