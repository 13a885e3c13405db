#pragma once

#include <optional>

#include "puzzled/internal/rules/puzzle_graph.h"
#include "puzzled/internal/waves/state_map.h"

namespace puzzled::internal {

// A StateMap in which, if it `merges`, all the states with one canonical state share an id. Such a
// class is shown as the first member that came, so the rules are only ever asked about real states.
template <typename P, typename Label>
class ClassMap : public StateMap<StateOf<P>, Label> {
 public:
  ClassMap(const PuzzleGraph<P>& /*graph*/, bool /*merges*/, Budget& budget)
      : StateMap<StateOf<P>, Label>(budget) {}

  // The state by which the class is known.
  decltype(auto) key(StateId id) const { return this->state(id); }

  // Shows the class as this member from now on.
  void Represent(StateId /*id*/, const StateOf<P>& /*member*/) {}
};

// It refers to the graph, which must outlive it.
template <HasSymmetry P, typename Label>
class ClassMap<P, Label> {
 public:
  using State = StateOf<P>;

  ClassMap(const PuzzleGraph<P>& graph, bool merges, Budget& budget)
      : graph_(graph), merges_(merges), keys_(budget), keeper_(budget), members_(budget) {}

  // A class for whose member there was no room is left out.
  StateId size() const { return merges_ ? static_cast<StateId>(members_.size()) : keys_.size(); }

  decltype(auto) state(StateId id) const {
    return merges_ ? Keeper::Get(members_[id]) : keys_.state(id);
  }
  decltype(auto) key(StateId id) const { return keys_.state(id); }
  const Label& label(StateId id) const { return keys_.label(id); }
  Label& label(StateId id) { return keys_.label(id); }

  std::optional<StateId> Find(const State& state) const {
    if (!merges_) return keys_.Find(state);
    const std::optional<StateId> id = keys_.Find(graph_.Canonical(state));
    return id < size() ? id : std::nullopt;
  }

  // Finding a canonical state twice would cost more than fetching ahead saves.
  bool outgrows_cache() const { return !merges_ && keys_.outgrows_cache(); }
  void Prefetch(const State& state) const { keys_.Prefetch(state); }
  void PrefetchEntry(const State& state) const { keys_.PrefetchEntry(state); }
  void PrefetchById(StateId id) const { keys_.PrefetchById(id); }

  bool Insert(const State& state, const Label& label) {
    const StateId next = size();
    if (Intern(state) != next) return false;
    keys_.label(next) = label;
    return true;
  }

  [[gnu::noinline]] std::optional<StateId> Intern(const State& state) {
    if (!merges_) return keys_.Intern(state);
    const std::optional<StateId> id = keys_.Intern(graph_.Canonical(state));
    if (id == size()) {
      std::optional<typename Keeper::Kept> kept = keeper_.Keep(state);
      if (kept) members_.Push(*std::move(kept));
    }
    return id < size() ? id : std::nullopt;
  }

  void InsertAll(const auto& items, auto label_of) {
    for (const auto& item : items) Insert(item.state, label_of(item));
  }

  void Represent(StateId id, const State& member) {
    if (!merges_) return;
    if (!Keeper::Holds(members_[id], member)) keeper_.Replace(members_[id], member);
  }

 private:
  using Keeper = StateKeeper<State>;

  const PuzzleGraph<P>& graph_;
  const bool merges_;
  StateMap<State, Label> keys_;
  Keeper keeper_;
  ChunkedVector<typename Keeper::Kept> members_;
};

}  // namespace puzzled::internal
