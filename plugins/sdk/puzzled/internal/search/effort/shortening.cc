#include "puzzled/internal/search/effort/shortening.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "puzzled/internal/search/effort/state_list.h"
#include "puzzled/internal/search/effort/successors.h"
#include "puzzled/internal/waves/best_first_wave.h"
#include "puzzled/internal/waves/open_list.h"

namespace puzzled::internal {
namespace {

// The states near a path, with the edges from those that have been expanded.
class Surroundings {
 public:
  Surroundings(const GuidedGraph& graph, const Path& path, Budget& budget)
      : graph_(graph), budget_(budget) {
    Successors step;
    graph.Follow(path, [&](const GuidedGraph::Arrival& arrival) {
      if (!budget_.Tick()) return;
      step.Clear();
      step.AddNew(arrival, /*with_guess=*/false);
      if (!step.list().empty()) Intern(step, step.list()[0]);
    });
  }

  size_t size() const { return nodes_.size(); }
  bool is_whole() const { return expanded_ == nodes_.size(); }

  void ExpandUpTo(uint64_t expansions) {
    const auto is_known = [this](uint64_t key) { return nodes_.Find(key).has_value(); };
    std::vector<absl::string_view> states;
    while (expanded_ < expansions && !is_whole() && !budget_.stopped()) {
      states.resize(std::min<size_t>(finder_.batch_size(), nodes_.size() - expanded_));
      for (size_t index = 0; index < states.size(); ++index) {
        states[index] = states_[expanded_ + index];
      }
      for (const Successors& successors : finder_.Find(states, is_known)) AddEdges(successors);
    }
  }

  // Nullopt unless it is better than `to_beat`.
  std::optional<Solution> BestWay(Length to_beat) {
    BestFirstWave<WaysById, OpenList> wave(budget_);
    wave.Offer(StateId{0}, {});
    while (const std::optional<StateId> id = wave.Take()) {
      const Length here = wave.length(*id);
      if (nodes_.label(*id).is_goal) return Trace(wave.WayBack(*id));
      if (*id >= expanded_) continue;
      const size_t begin = *id == 0 ? 0 : nodes_.label(*id - 1).edges_end;
      for (size_t index = begin; index < nodes_.label(*id).edges_end; ++index) {
        const Arc& arc = arcs_[index];
        const Length there = here + Length{arc.cost, arc.steps};
        const bool leads_on = arc.to < expanded_ || nodes_.label(arc.to).is_goal;
        if (leads_on && there < to_beat) wave.Offer(arc.to, there, *id);
      }
    }
    return std::nullopt;
  }

 private:
  struct Node {
    size_t edges_end = 0;
    bool is_goal = false;
  };

  struct Arc {
    StateId to;
    uint32_t steps;
    Steps cost;
  };

  std::optional<StateId> Intern(const Successors& successors, const Successors::Successor& next) {
    const std::optional<StateId> id = nodes_.Intern(next.key);
    if (id != states_.size()) return id;
    nodes_.label(*id).is_goal = next.is_goal;
    return states_.Push(successors.StateOf(next)) ? id : std::nullopt;
  }

  void AddEdges(const Successors& successors) {
    for (const Successors::Successor& next : successors.list()) {
      const std::optional<StateId> id = Intern(successors, next);
      if (!id || !arcs_.Push({*id, static_cast<uint32_t>(next.length.steps), next.length.cost})) {
        return;
      }
    }
    if (budget_.stopped()) return;
    nodes_.label(expanded_).edges_end = arcs_.size();
    ++expanded_;
  }

  std::optional<Solution> Trace(const std::vector<StateId>& back) {
    std::vector<uint64_t> keys;
    for (const StateId id : std::span(back).first(back.size() - 1)) {
      keys.push_back(nodes_.state(id));
    }
    return TraceBack(graph_, std::move(keys), Precision::kExact, budget_);
  }

  const GuidedGraph& graph_;
  Budget& budget_;
  StateMap<uint64_t, Node> nodes_{budget_};  // By their keys, and in the order of their expansion.
  StateList states_{budget_};
  ChunkedVector<Arc> arcs_{budget_};
  StateId expanded_ = 0;
  SuccessorFinder finder_{graph_, {.precision = Precision::kExact, .lists_known = true}, budget_};
};

}  // namespace

QuickResult Shorten(const GuidedGraph& graph, const Solution& known, uint64_t& expansions,
                    Budget& budget) {
  Surroundings surroundings(graph, known.path, budget);
  uint64_t next = std::max<uint64_t>(expansions, surroundings.size());
  while (true) {
    surroundings.ExpandUpTo(next);
    if (budget.stopped()) return {.was_cut = true};
    expansions = next;
    std::optional<Solution> found = surroundings.BestWay(known.length);
    if (found && found->length < known.length) return {std::move(found), /*was_cut=*/true};
    if (surroundings.is_whole()) return {.was_cut = budget.stopped()};
    next += next / 2 + 1;
  }
}

}  // namespace puzzled::internal
