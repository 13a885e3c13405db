#include "puzzled/internal/waves/state_space.h"

#include <span>
#include <utility>

#include "puzzled/internal/store/expander.h"

namespace puzzled::internal {
namespace {

class PackedSpace final : public StateSpace {
 public:
  PackedSpace(std::unique_ptr<PackedGraph> graph, bool has_texts, Budget& budget)
      : graph_(std::move(graph)),
        has_texts_(has_texts),
        // A canonical state's moves may be in another order than the start's.
        store_(MakeStoreWithStart(*graph_, {.ids = true, .members = graph_->merges()}, budget)),
        ahead_(*graph_, *store_, budget),
        behind_(*graph_, *store_, budget) {}

  void ListArcs(StateId from, std::vector<Arc>& arcs) override {
    while (!ready_.empty() && from >= ready_[0].first_state + ready_[0].states) {
      ready_ = ready_.subspan(1);
    }
    if (ready_.empty()) {
      if (!has_texts_) store_->ForgetMembersBefore(from);
      ready_ = Expand(ahead_, from, store_->size());
    }
    if (ready_.empty()) return;
    // A state that was passed over may be asked for later.
    const std::span<Batch> batches =
        from >= ready_[0].first_state ? ready_ : Expand(behind_, from, from + 1);
    if (batches.empty()) return;
    const Batch& batch = batches[0];
    const size_t index = from - batch.first_state;
    for (uint32_t move = batch.MovesBegin(index); move < batch.ends[index]; ++move) {
      arcs.push_back({batch.ids[move], 1});
    }
  }

  bool IsGoal(StateId state) override { return graph_->IsGoal((*store_)[state]); }
  std::string Text(StateId state) override { return graph_->Text((*store_)[state]); }

 private:
  std::span<Batch> Expand(Expander& expander, uint64_t begin, uint64_t end) {
    const std::span<Batch> batches = expander.ExpandSome(begin, end);
    for (Batch& batch : batches) {
      if (!store_->Add(batch)) return {};
    }
    return batches;
  }

  const std::unique_ptr<PackedGraph> graph_;
  const bool has_texts_;
  const std::unique_ptr<StateStore> store_;
  Expander ahead_;
  Expander behind_;
  std::span<Batch> ready_;
};

}  // namespace

std::unique_ptr<StateSpace> MakePackedSpace(std::unique_ptr<PackedGraph> graph, bool has_texts,
                                            Budget& budget) {
  return std::make_unique<PackedSpace>(std::move(graph), has_texts, budget);
}

}  // namespace puzzled::internal
