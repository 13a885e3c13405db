#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "puzzled/internal/rules/packing.h"
#include "puzzled/internal/rules/puzzle_graph.h"

namespace puzzled::internal {

// A puzzle seen as moves between records of a fixed number of words. As with RankedGraph, only the
// loop that calls the rules is compiled with them. The const members are thread-safe.
class PackedGraph {
 public:
  virtual size_t words() const = 0;
  virtual bool reversible() const = 0;

  // Nullopt if it does not fit in a record.
  virtual std::optional<std::vector<uint64_t>> Start() const = 0;
  virtual std::string Text(const uint64_t* record) const = 0;

  // Writes the successors of `count` records to the front of `successors`, which it lengthens if it
  // must, and returns their number. Nullopt if one does not fit in a record.
  virtual std::optional<size_t> Expand(const uint64_t* records, size_t count,
                                       std::vector<uint64_t>& successors) const = 0;

  // Makes records large enough for the successors of these, and so spoils all that there are. False
  // if they cannot be.
  virtual bool Widen(const uint64_t* records, size_t count) = 0;

 protected:
  ~PackedGraph() = default;
};

// It refers to the graph, which must outlive it.
template <typename P>
class PackedGraphOf final : public PackedGraph {
 public:
  explicit PackedGraphOf(const PuzzleGraph<P>& graph) : graph_(graph), packing_(graph.start()) {}

  size_t words() const override { return packing_.words(); }
  bool reversible() const override { return graph_.facts().reversible; }

  std::optional<std::vector<uint64_t>> Start() const override {
    std::vector<uint64_t> record(words());
    if (!packing_.Pack(graph_.start(), record.data())) return std::nullopt;
    return record;
  }

  std::string Text(const uint64_t* record) const override {
    State state{};
    packing_.Unpack(record, state);
    return graph_.Text(state);
  }

  [[gnu::flatten]] std::optional<size_t> Expand(const uint64_t* records, size_t count,
                                                std::vector<uint64_t>& successors) const override {
    const Packing<State> packing = packing_;  // A copy that no write can alias.
    const size_t words = packing.words();
    successors.resize(std::max(successors.size() / words, count) * words);
    uint64_t* out = successors.data();
    uint64_t* end = out + successors.size();
    bool fits = true;
    State state{};
    for (size_t index = 0; index < count; ++index) {
      packing.Unpack(records + index * words, state);
      graph_.ForEachEdge(state, [&](Edge<State> edge) {
        if (out == end) [[unlikely]] {
          out = Double(successors);
          end = successors.data() + successors.size();
        }
        fits &= packing.Pack(edge.to, out);
        out += words;
      });
    }
    if (!fits) return std::nullopt;
    return (out - successors.data()) / words;
  }

  bool Widen([[maybe_unused]] const uint64_t* records, [[maybe_unused]] size_t count) override {
    bool widened = false;
    if constexpr (kIsIntegerSequence<State>) {
      const Packing<State> old = packing_;
      State state;
      widened = true;
      for (size_t index = 0; index < count; ++index) {
        old.Unpack(records + index * old.words(), state);
        graph_.ForEachEdge(state, [&](Edge<State> edge) { widened &= packing_.Widen(edge.to); });
      }
    }
    return widened;
  }

 private:
  using State = StateOf<P>;

  // Returns where the new half begins.
  [[gnu::noinline]] static uint64_t* Double(std::vector<uint64_t>& words) {
    const size_t size = words.size();
    words.resize(2 * size);
    return words.data() + size;
  }

  const PuzzleGraph<P>& graph_;
  Packing<State> packing_;
};

}  // namespace puzzled::internal
