#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "puzzled/internal/budget/budget.h"
#include "puzzled/internal/tables/builder.h"
#include "puzzled/tables.h"

namespace puzzled::internal {

enum class LoadMode {
  kIfReady,  // Give only the tables that are in memory.
  kDerive,   // The same, but first work out which tables there are, however long that takes.
  kFetch,    // The same, and start on the rest.
  kWait,     // Give them all, unless the budget stops or there is no room for them.
};

// Gives a puzzle the tables of this process.
class TableLoader final : public Tables {
 public:
  TableLoader(Budget& budget, LoadMode mode) : budget_(budget), mode_(mode) {}

  // As Distances, for any graph. A distance of over 254 is given as 255.
  Table FindDeep(const std::string& key, uint64_t states, uint64_t entries,
                 absl::FunctionRef<MakeGraph()> make_graph) {
    return Load({.key = key, .states = states, .entries = entries, .may_be_deep = true},
                make_graph);
  }

  // A table of `words` words. `fill` may outlast the call, and enters that many states.
  Table FindFilled(const std::string& key, uint64_t states, uint64_t words, FillTable fill) {
    return Load({.key = key,
                 .states = states,
                 .entries = words * sizeof(uint64_t),
                 .fill = std::move(fill)},
                [] { return MakeGraph(); });
  }

 private:
  Table Find(const std::string& key, uint64_t states, uint64_t entries,
             absl::FunctionRef<MakeGraph()> copy_puzzle) override {
    return Load({.key = key, .states = states, .entries = entries}, copy_puzzle);
  }

  Table Load(TableOrder order, absl::FunctionRef<MakeGraph()> copy_puzzle);

  Budget& budget_;
  LoadMode mode_;
};

// Whether the puzzle now has all its tables.
template <typename P>
bool LoadTables([[maybe_unused]] P& puzzle, Budget& budget, LoadMode mode) {
  TableLoader tables(budget, mode);
  if constexpr (HasTables<P>) puzzle.LoadTables(tables);
  return tables.complete();
}

}  // namespace puzzled::internal
