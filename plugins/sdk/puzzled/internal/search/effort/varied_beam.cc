#include "puzzled/internal/search/effort/varied_beam.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "puzzled/internal/search/effort/successors.h"
#include "puzzled/internal/search/effort/variety.h"
#include "puzzled/internal/waves/state_map.h"

namespace puzzled::internal {
namespace {

class VariedBeam {
 public:
  VariedBeam(const GuidedGraph& graph, size_t width, Steps ceiling, uint64_t round, Budget& budget)
      : graph_(graph),
        width_(width),
        ceiling_(ceiling),
        measure_(round % graph.measures()),
        budget_(budget),
        variety_(round, ceiling == kDeadEnd ? kBoredom : 0, budget) {}

  QuickResult Run() {
    // A beam that has lost its way could wander for ever.
    constexpr Steps kPatience = 100;
    const Successors start = StartOf(graph_);
    if (start.list().empty()) return {};
    const Successor& first = start.list()[0];
    Keep({first.key, 0, 0, first.guess[measure_]}, start.StateOf(first));
    Steps last_progress = 0;
    int least_guess = std::numeric_limits<int>::max();
    for (Steps steps = 1; layer_.size() > 0 && !budget_.stopped(); ++steps) {
      if (steps > last_progress + kPatience) return {.was_cut = true};
      if (const std::optional<Candidate> goal = ExpandLayer()) return {Trace(*goal), true};
      for (const Candidate& candidate : candidates_) {
        if (candidate.guess >= least_guess) continue;
        least_guess = candidate.guess;
        last_progress = steps;
      }
      ChooseLayer();
    }
    return {.was_cut = was_cut_ || budget_.stopped()};
  }

 private:
  using Successor = Successors::Successor;

  // Enough to leave a hollow of the guess in which all the best states have gathered.
  static constexpr float kBoredom = 3.2F;

  struct Candidate {
    uint64_t key;
    StateId parent;
    Steps cost;
    int guess;
  };

  void Keep(const Candidate& candidate, absl::string_view state) {
    if (kept_.Insert(candidate.key, candidate)) layer_.Push(state);
  }

  // Fills the candidates, unless it comes to a goal.
  std::optional<Candidate> ExpandLayer() {
    candidates_.clear();
    candidate_states_.Clear();
    StateMap<uint64_t, NoLabel> offered(budget_);
    const auto is_known = [&](uint64_t key) { return offered.Find(key) || kept_.Find(key); };
    const size_t first_id = kept_.size() - layer_.size();
    std::vector<absl::string_view> states;
    for (size_t begin = 0; begin < layer_.size() && !budget_.stopped(); begin += states.size()) {
      states.resize(std::min(finder_.batch_size(), layer_.size() - begin));
      for (size_t index = 0; index < states.size(); ++index) states[index] = layer_[begin + index];
      const std::span<const Successors> found = finder_.Find(states, is_known);
      for (size_t index = 0; index < found.size(); ++index) {
        const auto parent = static_cast<StateId>(first_id + begin + index);
        MeasureScale(kept_.label(parent), states[index], found[index]);
        for (const Successor& next : found[index].list()) {
          const Steps cost = AddSteps(kept_.label(parent).cost, next.length.cost);
          const Candidate candidate = {next.key, parent, cost, next.guess[measure_]};
          if (cost >= ceiling_) continue;
          if (next.is_goal) return candidate;
          if (offered.Insert(next.key, {}) && candidate_states_.Push(found[index].StateOf(next))) {
            memory_.Push(candidates_, candidate);
          }
        }
      }
    }
    return std::nullopt;
  }

  // Boredom counts bytes, so the guess is put in those units, by how much a move changes of each.
  void MeasureScale(const Candidate& from, absl::string_view state, const Successors& successors) {
    constexpr double kEnough = 4096;
    if (bytes_changed_ >= kEnough) return;
    for (const Successor& next : successors.list()) {
      bytes_changed_ += CountDifferences(state, successors.StateOf(next));
      guess_changed_ += std::abs(static_cast<double>(next.guess[measure_]) - from.guess);
    }
  }

  void ChooseLayer() {
    layer_.Clear();
    if (candidates_.empty() || budget_.stopped()) return;
    if (!memory_.Reserve(guesses_, candidates_.size())) return;
    const double scale = (bytes_changed_ + 1) / (guess_changed_ + 1);
    const double least = std::ranges::min(candidates_, {}, &Candidate::guess).guess;
    guesses_.clear();
    for (const Candidate& candidate : candidates_) {
      guesses_.push_back(static_cast<float>((candidate.guess - least) * scale));
    }
    was_cut_ |= candidates_.size() > width_;
    for (const uint32_t index : variety_.Choose(candidate_states_, guesses_, width_)) {
      if (!budget_.Tick()) return;
      Keep(candidates_[index], candidate_states_[index]);
    }
  }

  std::optional<Solution> Trace(const Candidate& goal) {
    std::vector<uint64_t> keys = {goal.key};
    for (StateId id = goal.parent; id != 0; id = kept_.label(id).parent) {
      keys.push_back(kept_.state(id));
    }
    return TraceBack(graph_, std::move(keys), precision_, budget_);
  }

  const GuidedGraph& graph_;
  const size_t width_;
  const Steps ceiling_;
  const Precision precision_ = ceiling_ == kDeadEnd ? Precision::kRough : Precision::kExact;
  const size_t measure_;
  Budget& budget_;
  Variety variety_;
  Reservation memory_{budget_};
  StateMap<uint64_t, Candidate> kept_{budget_};  // By their keys. The last ones are the layer's.
  StateList layer_{budget_};
  std::vector<Candidate> candidates_;
  StateList candidate_states_{budget_};
  std::vector<float> guesses_;
  double bytes_changed_ = 0;
  double guess_changed_ = 0;
  bool was_cut_ = false;
  SuccessorFinder finder_{graph_, {.precision = precision_, .with_guesses = true}, budget_};
};

}  // namespace

QuickResult RunVariedBeam(const GuidedGraph& graph, size_t width, Steps ceiling, uint64_t round,
                          Budget& budget) {
  return VariedBeam(graph, width, ceiling, round, budget).Run();
}

}  // namespace puzzled::internal
