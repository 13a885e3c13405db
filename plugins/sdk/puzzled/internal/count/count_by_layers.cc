#include "puzzled/internal/count/count_by_layers.h"

#include <bit>
#include <boost/multiprecision/cpp_int.hpp>

#include "puzzled/internal/store/expander.h"

namespace puzzled::internal {
namespace {

class LayerCounter {
 public:
  LayerCounter(const PackedGraph& graph, Budget& budget)
      : graph_(graph),
        budget_(budget),
        store_(MakeStoreWithStart(graph, {.ids = true}, budget)),
        expander_(graph, *store_, budget),
        tallies_(kFirstDigit + 1, budget) {
    constexpr std::array<uint64_t, 2> kOneWay = {0, 1};
    tallies_.Append(kOneWay.data());
  }

  // It means nothing if the budget stops.
  void Advance() {
    if (graph_.reversible()) store_->ForgetBefore(previous_layer_begin_);
    previous_layer_begin_ = layer_begin_;
    uint64_t next = std::exchange(layer_begin_, store_->size());
    while (next < layer_begin_ && !budget_.stopped()) {
      tallies_.AllowToDropBefore(next);
      for (Batch& batch : expander_.ExpandSome(next, layer_begin_)) {
        if (!budget_.Expand(batch.states) || !store_->Add(batch) || !HandOn(batch)) return;
        next += batch.states;
      }
    }
  }

  SolutionCount AddUpGoals() const {
    boost::multiprecision::cpp_int total = 0;
    boost::multiprecision::cpp_int ways;
    uint64_t first_moves = 0;
    for (uint64_t id = layer_begin_; id < store_->size() && budget_.Tick(); ++id) {
      if (!graph_.IsGoal((*store_)[id])) continue;
      const uint64_t* const tally = tallies_[id];
      first_moves |= tally[kFirstMoves];
      import_bits(ways, tally + kFirstDigit, tally + tallies_.words(), 0, /*msv_first=*/false);
      total += ways;
    }
    if (budget_.stopped()) return {};
    if (total == 0) throw Contradiction("no moves make the solution that they promised");
    return {total.str(), std::popcount(first_moves)};
  }

 private:
  // The words of a state's tally: a bit for each move with which a shortest way to it can begin,
  // and then the number of those ways, with its lowest digit first.
  static constexpr size_t kFirstMoves = 0;
  static constexpr size_t kFirstDigit = 1;

  bool HandOn(const Batch& batch) {
    if (!tallies_.Reserve(batch.arrival_count)) return false;
    std::fill_n(tallies_[tallies_.end()], batch.arrival_count * tallies_.words(), 0);
    tallies_.Extend(batch.arrival_count);
    for (size_t move = 0; move < batch.moves; ++move) {
      __builtin_prefetch(tallies_[std::max<uint64_t>(batch.ids[move], layer_begin_)]);
    }
    for (size_t index = 0; index < batch.states; ++index) {
      const uint64_t from = batch.first_state + index;
      for (uint32_t move = batch.MovesBegin(index); move < batch.ends[index]; ++move) {
        const StateId to = batch.ids[move];
        if (to < layer_begin_) continue;
        tallies_[to][kFirstMoves] |= from == 0 ? uint64_t{1} << move : tallies_[from][kFirstMoves];
        if (!AddWays(from, to)) return false;
      }
    }
    return true;
  }

  bool AddWays(uint64_t from, uint64_t to) {
    const size_t words = tallies_.words();
    const uint64_t* const more = tallies_[from];
    uint64_t* const sum = tallies_[to];
    __uint128_t carry = 0;
    for (size_t digit = kFirstDigit; digit < words; ++digit) {
      carry = carry + sum[digit] + more[digit];
      sum[digit] = static_cast<uint64_t>(carry);
      carry >>= 64;
    }
    if (carry == 0) return true;
    if (!tallies_.Widen(words + 1)) return false;
    tallies_[to][words] = 1;
    return true;
  }

  const PackedGraph& graph_;
  Budget& budget_;
  const std::unique_ptr<StateStore> store_;
  Expander expander_;
  RecordList tallies_;  // By id.
  uint64_t layer_begin_ = 0;
  uint64_t previous_layer_begin_ = 0;
};

}  // namespace

SolutionCount CountByLayers(const PackedGraph& graph, Steps steps, Budget& budget) {
  LayerCounter counter(graph, budget);
  for (Steps step = 0; step < steps && !budget.stopped(); ++step) counter.Advance();
  return budget.stopped() ? SolutionCount() : counter.AddUpGoals();
}

}  // namespace puzzled::internal
