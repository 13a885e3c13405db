#pragma once

#include <cstdint>
#include <string>

#include "puzzled/internal/budget/budget.h"
#include "puzzled/tables.h"

namespace puzzled::internal {

enum class Patience {
  kIfReady,  // Give only what is in memory.
  kFetch,    // The same, but start on the rest.
  kWait,
};

// Gives a puzzle the tables of this process.
class TableLoader final : public Tables {
 public:
  TableLoader(Budget& budget, Patience patience) : budget_(budget), patience_(patience) {}

 private:
  Table Find(const std::string& key, uint64_t states, uint64_t entries,
             MakeGraph make_graph) override;

  Budget& budget_;
  Patience patience_;
};

// Whether the puzzle now has all its tables. With kWait, it has unless the budget has stopped
// or there is no room for them.
template <typename P>
bool LoadTables([[maybe_unused]] P& puzzle, Budget& budget, Patience patience) {
  TableLoader tables(budget, patience);
  if constexpr (HasTables<P>) puzzle.LoadTables(tables);
  return tables.complete();
}

}  // namespace puzzled::internal
