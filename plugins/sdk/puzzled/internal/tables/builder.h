#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>

#include "puzzled/internal/budget/budget.h"
#include "puzzled/internal/rules/ranked_graph.h"
#include "puzzled/internal/tables/hosted_table.h"

namespace puzzled::internal {

// A table of distances to the goals of a graph.
struct TableOrder {
  std::string key;
  uint64_t states = 0;
  uint64_t entries = 0;
  TableHome home = {};
  uint32_t threads = 1;
  bool may_be_deep = false;  // Distances over 254 are then left as Table::kUnreachable.
};

// Asks the host for the table, saying what it would take to build. Throws if no host could hold it.
std::unique_ptr<HostedTable> OpenTable(const TableOrder& order);

// Builds and finishes a table for which the host said PUZZLED_TABLE_BUILD, going on from its draft
// if it has one. When `draft_wanted` is set, it saves a draft after the layer that it is on, and
// clears the flag. Throws if the table is too deep.
void BuildTable(const TableOrder& order, const RankedGraph& graph, HostedTable& table,
                std::atomic<bool>& draft_wanted);

}  // namespace puzzled::internal
