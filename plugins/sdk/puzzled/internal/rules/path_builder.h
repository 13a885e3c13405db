#pragma once

#include <optional>
#include <utility>

#include "puzzled/internal/rules/puzzle_graph.h"

namespace puzzled::internal {

// Turns the states that a search has found into moves from the start. Each may be any member of its
// class, so this plays the real moves. It throws a Contradiction if no move goes on.
template <typename P>
class PathBuilder {
 public:
  using State = StateOf<P>;

  explicit PathBuilder(const PuzzleGraph<P>& graph) : graph_(graph), at_(graph.start()) {}

  void MoveTo(const State& next) {
    const MoveIndex move = graph_.MoveBetween(at_, next);
    path_.push_back(move);
    if constexpr (HasSymmetry<P>) {
      graph_.ForEachEdge(State(at_), [&](Edge<State> edge) {
        if (edge.move == move) at_ = edge.to;
      });
    } else {
      at_ = next;
    }
  }

  // Follows a long edge of that length, which the search took from `from`.
  void LeapTo([[maybe_unused]] const State& from, const State& to, [[maybe_unused]] Length length) {
    if constexpr (HasLeaps<P>) {
      if (length.steps > 1) {
        const State end = graph_.symmetric() ? EndOfLeap(from, to, length) : to;
        State at = from;
        for (Steps step = 1; step < length.steps; ++step) {
          at = graph_.puzzle().Stride(from, end, at);
          MoveTo(at);
        }
      }
    }
    MoveTo(to);
  }

  // The real state that the moves so far lead to.
  const State& at() const { return at_; }

  Path Take() && { return std::move(path_); }

 private:
  State EndOfLeap(const State& from, const State& like, [[maybe_unused]] Length length) const {
    std::optional<State> end;
    if constexpr (HasSymmetry<P>) {
      const auto is_wanted = [&] { return !end; };
      graph_.ForEachLongEdge(from, is_wanted, [&](Edge<State> edge) {
        if (edge.length() == length && graph_.AreAlike(edge.to, like)) end = edge.to;
      });
    }
    return end.value_or(like);
  }

  const PuzzleGraph<P>& graph_;
  State at_;
  Path path_;
};

}  // namespace puzzled::internal
