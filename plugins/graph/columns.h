// What the names in a table's header say about its columns.

#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "absl/strings/string_view.h"

namespace puzzled::graph {

struct Columns {
  // Nullopt if the row is no header. It throws a Fault for one that leaves a choice open.
  static std::optional<Columns> Find(std::span<const absl::string_view> names);

  size_t from = 0;
  size_t to = 1;
  std::optional<size_t> cost = {};
  std::optional<size_t> directed = {};  // With yes or no for each edge.
  std::optional<size_t> type = {};      // With `directed` or `undirected`, as Gephi writes it.
  bool hints_at_directions = false;     // In some other way, such as `reverse_cost`.
  std::vector<size_t> unknown = {};
};

bool NamesCosts(absl::string_view name);
bool NamesDirectedness(absl::string_view name);
bool HintsAtDirections(absl::string_view name);

}  // namespace puzzled::graph
