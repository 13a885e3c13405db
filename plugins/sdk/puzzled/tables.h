// Tables that are slow to build and are shared between calls, such as pattern databases:
//
//   void LoadTables(Tables& tables) { distances = tables.Distances("half turns", Simpler{...}); }
//
// The SDK builds each once, keeps it in memory and on disk, and lets every worker map the one copy.

#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "puzzled/rules.h"
#include "puzzled/search/budget.h"
#include "puzzled/search/ranked_graph.h"

namespace puzzled {

// Distances by rank, a byte each; or absent. Cheap to copy, and it keeps its bytes alive.
class Table {
 public:
  static constexpr uint8_t kUnreachable = 255;

  Table() = default;
  explicit Table(std::shared_ptr<const uint8_t> bytes) : bytes_(std::move(bytes)) {}

  explicit operator bool() const { return bytes_ != nullptr; }
  const uint8_t* data() const { return bytes_.get(); }
  uint8_t operator[](uint64_t rank) const { return data()[rank]; }

 private:
  std::shared_ptr<const uint8_t> bytes_;
};

class Tables {
 public:
  enum Patience {
    kIfReady,  // Give only what is in memory.
    kFetch,    // The same, but start on the rest.
    kWait,
  };

  Tables(internal::Budget& budget, Patience patience) : budget_(budget), patience_(patience) {}

  // The distance from each state of `puzzle` to its nearest goal, which must be below 255. `puzzle`
  // needs ranks, goals and kReversible, and may be a simpler one than yours. With `entries`, the
  // table has only that many, and entry i is the least distance of the ranks that are i modulo
  // `entries`.
  //
  // `key` must differ wherever the table does. The table is absent if the engine chooses not to
  // wait.
  template <typename Q>
    requires HasRanks<Q> && Reversible<Q> && SearchableBackwards<Q>
  Table Distances(const std::string& key, const Q& puzzle, uint64_t entries = 0) {
    return Find(key, entries != 0 ? entries : puzzle.StateCount(),
                [puzzle] { return std::make_unique<internal::RankedGraphOf<Q>>(puzzle); });
  }

  // Whether every table asked for was given.
  bool complete() const { return complete_; }

 private:
  using MakeGraph = std::function<std::unique_ptr<internal::RankedGraph>()>;

  Table Find(const std::string& key, uint64_t entries, MakeGraph make_graph);

  internal::Budget& budget_;
  Patience patience_;
  bool complete_ = true;
};

namespace internal {

// Whether the puzzle now has all its tables. With kWait, it has unless the budget has stopped.
template <typename P>
bool LoadTables([[maybe_unused]] P& puzzle, Budget& budget, Tables::Patience patience) {
  Tables tables(budget, patience);
  if constexpr (HasTables<P>) puzzle.LoadTables(tables);
  return tables.complete();
}

}  // namespace internal
}  // namespace puzzled
