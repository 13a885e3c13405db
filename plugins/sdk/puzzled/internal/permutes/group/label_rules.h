// The seam between a puzzle with the tag Permutes and the code that derives things from it.

#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "puzzled/internal/permutes/group/labels.h"
#include "puzzled/internal/rules/puzzle_graph.h"

namespace puzzled::internal {

// The rules, on states whose labels are bytes. Thread-safe.
class LabelRules {
 public:
  // Nullopt if the state has another length than the goal, or a label that is no byte.
  virtual std::optional<Labels> Start() const = 0;
  virtual std::optional<Labels> Goal() const = 0;

  // The labels that the tag or the instance lists.
  virtual Labels Watched() const = 0;

  // Calls `visit(next)` for each move, in order. `next` is empty if it is not made of labels.
  virtual void Moves(LabelSpan state, absl::FunctionRef<void(LabelSpan next)> visit) const = 0;
  virtual std::string Text(LabelSpan state) const = 0;

  // The puzzle's own bound, or 0.
  virtual bool has_bound() const = 0;
  virtual Steps LowerBound(LabelSpan state) const = 0;

 protected:
  ~LabelRules() = default;
};

// It refers to the graph, which must outlive it.
template <typename P, int64_t... kWatched>
class LabelRulesOf final : public LabelRules {
 public:
  explicit LabelRulesOf(const PuzzleGraph<P>& graph) : graph_(graph), goal_(graph.Goal()) {
    if (sizeof(Label) > 1 && !goal_.empty()) least_ = *std::ranges::min_element(goal_);
  }

  std::optional<Labels> Start() const override { return ToLabels(graph_.start()); }
  std::optional<Labels> Goal() const override { return ToLabels(goal_); }

  Labels Watched() const override {
    Labels watched;
    const auto add = [&](int64_t label) {
      const auto typed = static_cast<Label>(label);
      if (std::ranges::count(goal_, typed) > 0) watched.push_back(ToByte(typed));
    };
    for (const int64_t label : std::array<int64_t, sizeof...(kWatched)>{kWatched...}) add(label);
    for (const int64_t label : graph_.facts().watched) add(label);
    return watched;
  }

  void Moves(LabelSpan state, absl::FunctionRef<void(LabelSpan)> visit) const override {
    std::array<uint8_t, kMaxPlaces> next;
    graph_.ForEachEdge(ToState(state), [&](Edge<State> edge) {
      visit({next.data(), Write(edge.to, next.data()) ? state.size() : 0});
    });
  }

  std::string Text(LabelSpan state) const override { return graph_.Text(ToState(state)); }

  bool has_bound() const override { return graph_.facts().lower_bound; }
  Steps LowerBound(LabelSpan state) const override {
    return has_bound() ? graph_.LowerBound(ToState(state)) : 0;
  }

  // False if the state is not made of labels. There must be room for kMaxPlaces bytes.
  bool Write(const StateOf<P>& state, uint8_t* bytes) const {
    if (state.size() != goal_.size() || state.size() > kMaxPlaces) return false;
    bool fits = true;
    for (size_t place = 0; place < state.size(); ++place) {
      bytes[place] = ToByte(state[place]);
      if constexpr (sizeof(Label) > 1) fits &= ToLabel(bytes[place]) == state[place];
    }
    return fits;
  }

 private:
  using State = StateOf<P>;
  using Label = typename State::value_type;

  uint8_t ToByte(Label label) const { return static_cast<uint8_t>(label - least_); }
  Label ToLabel(uint8_t byte) const { return static_cast<Label>(byte + least_); }

  std::optional<Labels> ToLabels(const State& state) const {
    Labels labels(state.size());
    if (labels.empty() || !Write(state, labels.data())) return std::nullopt;
    return labels;
  }

  State ToState(LabelSpan labels) const {
    State state = goal_;
    for (size_t place = 0; place < state.size(); ++place) state[place] = ToLabel(labels[place]);
    return state;
  }

  const PuzzleGraph<P>& graph_;
  const State goal_;
  Label least_ = {};  // The label that is the byte 0.
};

}  // namespace puzzled::internal
