#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "puzzled/internal/rules/puzzle_graph.h"
#include "puzzled/internal/store/batch.h"
#include "puzzled/internal/store/packing.h"

namespace puzzled::internal {

using Record = absl::InlinedVector<uint64_t, 16>;

// It has more than `words` if the state needs them.
template <Packable State>
Record RecordOf(const State& state, size_t words) {
  Record record(words);
  const size_t bytes = Pack(state, record.data(), words * sizeof(uint64_t));
  if (WordsFor(bytes) <= words) return record;
  record.assign(WordsFor(bytes), 0);
  Pack(state, record.data(), bytes);
  return record;
}

// A puzzle seen as moves between records. As with RankedGraph, only the loop that calls the rules
// is compiled with them. Thread-safe.
class PackedGraph {
 public:
  // They have one length.
  struct Seed {
    Record key;
    Record member;
  };

  virtual ~PackedGraph() = default;

  // Whether the keys are canonical states.
  virtual bool merges() const = 0;
  virtual bool reversible() const = 0;

  virtual Seed Start() const = 0;
  virtual bool IsGoal(const uint64_t* record) const = 0;
  virtual std::string Text(const uint64_t* record) const = 0;

  // Fills in the batch's part that comes from the rules, unless the budget stops.
  virtual void Expand(RecordSpan states, bool with_members, Budget& budget, Batch& batch) const = 0;
};

// It refers to the graph's puzzle, which must outlive it.
template <typename P, Direction kDirection = Direction::kForwards>
class PackedGraphOf final : public PackedGraph {
 public:
  PackedGraphOf(const PuzzleGraph<P>& graph, bool merges) : graph_(graph), merges_(merges) {}

  bool merges() const override { return HasSymmetry<P> && merges_; }
  bool reversible() const override { return graph_.facts().reversible; }

  Seed Start() const override {
    const State key = merges() ? graph_.Canonical(graph_.start()) : graph_.start();
    const size_t words = WordsFor(std::max(PackedSize(key), PackedSize(graph_.start())));
    return {RecordOf(key, words), RecordOf(graph_.start(), words)};
  }

  bool IsGoal(const uint64_t* record) const override {
    return graph_.IsGoal(Unpacked<State>(record));
  }

  std::string Text(const uint64_t* record) const override {
    return graph_.Text(Unpacked<State>(record));
  }

  [[gnu::flatten]] void Expand(RecordSpan states, bool with_members, Budget& budget,
                               Batch& batch) const override {
    const size_t words = kComparesAsBytes<State> ? WordsFor(sizeof(State)) : states.words;
    size_t capacity = MakeRoom(states.size, words, with_members, batch);
    uint64_t* keys = batch.keys.data();
    batch.ends.resize(states.size);
    uint32_t* const ends = batch.ends.data();
    size_t moves = 0;
    size_t widest = 0;
    const auto write = [&](const State& state, uint64_t* records) {
      uint64_t* const record = records + moves * words;
      record[0] = 0;
      std::fill(record + 1, record + words, 0);
      widest = std::max(widest, Pack(state, record, words * sizeof(uint64_t)));
    };
    const auto add = [&](const State& next) {
      if (moves == capacity) [[unlikely]] {
        capacity = MakeRoom(2 * moves, words, with_members, batch);
        keys = batch.keys.data();
      }
      if (merges()) {
        write(graph_.Canonical(next), keys);
        if (with_members) write(next, batch.members.data());
      } else {
        write(next, keys);
      }
      ++moves;
    };
    State state{};
    for (size_t index = 0; index < states.size && budget.Tick(); ++index) {
      Unpack(states.data + index * words, state);
      graph_.template ForEachNeighbour<kDirection>(state, add);
      ends[index] = moves;
    }
    batch.moves = moves;
    batch.widest = widest;
  }

 private:
  using State = StateOf<P>;

  // Returns how many moves there is room for.
  [[gnu::noinline]] static size_t MakeRoom(size_t moves, size_t words, bool with_members,
                                           Batch& batch) {
    batch.keys.resize(std::max(batch.keys.size(), moves * words));
    if (with_members) batch.members.resize(batch.keys.size());
    return batch.keys.size() / words;
  }

  const PuzzleGraph<P> graph_;
  const bool merges_;
};

}  // namespace puzzled::internal
