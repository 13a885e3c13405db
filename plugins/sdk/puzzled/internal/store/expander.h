#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "puzzled/internal/store/packed_graph.h"
#include "puzzled/internal/store/state_store.h"

namespace puzzled::internal {

class Crew;

// A store that has the graph's start, as state 0.
std::unique_ptr<StateStore> MakeStoreWithStart(const PackedGraph& graph, StateStore::Needs needs,
                                               Budget& budget);

// Calls the rules and looks up where they lead, which is most of a search's work, on all the
// granted threads. They only read the store, so they need no locks. The caller then adds the
// batches to it in order, so the states get the same numbers at any thread count. Meanwhile the
// other threads call the rules for the states that come next.
class Expander {
 public:
  Expander(const PackedGraph& graph, StateStore& store, Budget& budget);
  ~Expander();

  // The moves from the first few of the states from `begin` up to `end`, or nothing if the budget
  // stops. They last until the next call. It does not count expansions.
  std::span<Batch> ExpandSome(uint64_t begin, uint64_t end);

 private:
  // The batches that the threads work on together.
  struct Round {
    std::span<Batch> batches() { return {room.data(), size}; }

    std::vector<Batch> room;
    size_t size = 0;
    size_t words = 0;
  };

  using Task = void (Expander::*)(Round& round, Batch& batch, Budget& budget) const;

  void CallRules(Round& round, Batch& batch, Budget& budget) const;
  void LookUp(Round& round, Batch& batch, Budget& budget) const;

  Round& ExpandFrom(uint64_t begin, uint64_t end);
  void Divide(uint64_t begin, uint64_t end, Round& round);
  void Start(Task task, Round& round);
  void Run(Task task, Round& round);
  void Learn(Round& round);

  const PackedGraph& graph_;
  StateStore& store_;
  Budget& budget_;
  Reservation memory_;
  uint64_t charged_ = 0;
  size_t states_each_ = 1;
  std::array<Round, 2> rounds_;
  Round* ahead_ = nullptr;  // The one that the crew has been started on.
  std::atomic<size_t> claimed_ = 0;
  std::unique_ptr<Crew> crew_;  // Last, since it uses the rest.
};

}  // namespace puzzled::internal
