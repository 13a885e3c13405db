// Tables that are slow to build and are shared between calls, such as pattern databases:
//
//   void LoadTables(Tables& tables) { distances = tables.Distances("half turns", Simpler{...}); }
//
// Each is built once. The daemon keeps it in memory and on disk, and every worker maps the one
// copy.

#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "puzzled/internal/rules/ranked_graph.h"
#include "puzzled/rules.h"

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
  // The distance from each state of `puzzle` to its nearest goal, which must be below 255. `puzzle`
  // needs ranks, goals and kReversible, and may be a simpler one than yours. With `entries`, the
  // table has only that many, and entry i is the least distance of the ranks that are i modulo
  // `entries`.
  //
  // `key` must differ wherever the table does. The table is absent if the engine chooses not to
  // wait, or if it does not fit in --max-table-memory.
  template <typename Q>
    requires internal::HasRanks<Q> && internal::Reversible<Q> && internal::SearchableBackwards<Q>
  Table Distances(const std::string& key, const Q& puzzle, uint64_t entries = 0) {
    const uint64_t states = puzzle.StateCount();
    const auto copy_puzzle = [&]() -> internal::MakeGraph {
      return [copy = std::make_shared<const Q>(puzzle)] { return internal::MakeTableGraph(copy); };
    };
    Table table = Find(key, states, entries != 0 ? entries : states, copy_puzzle);
    if (!table) complete_ = false;
    return table;
  }

  // Whether every table asked for was given.
  bool complete() const { return complete_; }

 protected:
  ~Tables() = default;

 private:
  // A build may outlast the call, so it needs a copy of the puzzle. Nothing else does.
  virtual Table Find(const std::string& key, uint64_t states, uint64_t entries,
                     absl::FunctionRef<internal::MakeGraph()> copy_puzzle) = 0;

  bool complete_ = true;
};

}  // namespace puzzled
