#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "puzzled/internal/rules/play_path.h"
#include "puzzled/internal/search/derivation.h"
#include "puzzled/internal/solver/ability_probe.h"
#include "puzzled/internal/solver/state_numbers.h"

namespace puzzled::internal {

// Whether equal values are the same in every way, since their == is the library's.
template <typename T>
inline constexpr bool kHasExactEquality = std::is_scalar_v<T> || std::same_as<T, std::string>;
template <typename T>
inline constexpr bool kHasExactEquality<std::vector<T>> = kHasExactEquality<T>;
template <typename T, size_t kSize>
inline constexpr bool kHasExactEquality<std::array<T, kSize>> = kHasExactEquality<T>;

// It refers to the numbers, which must outlive it.
template <typename P>
class AbilityProbeFor final : public AbilityProbe {
 public:
  explicit AbilityProbeFor(StateNumbers<P>& states) : states_(states), graph_(states.graph()) {}

  std::optional<std::vector<Twins>> TwinsAfter([[maybe_unused]] StateId state) override {
    if constexpr (!kHasExactEquality<State>) {
      std::vector<Twins> twins;
      for (const auto& [name, next, cost] : MovesFrom(states_[state])) {
        const State& first = states_[states_.Number(next)];
        twins.push_back(
            {graph_.Text(next), graph_.Text(first), MovesFrom(next) == MovesFrom(first)});
      }
      return twins;
    }
    return std::nullopt;
  }

  std::optional<Ranking> Rank([[maybe_unused]] StateId state) override {
    if constexpr (HasRanks<P>) {
      const P& puzzle = graph_.puzzle();
      const uint64_t count = graph_.CountRanks();
      if (count == kTooManyStates) return std::nullopt;
      Ranking ranking = {static_cast<uint64_t>(puzzle.Rank(states_[state])), count, std::nullopt};
      if (ranking.rank < count) ranking.unranked = states_.Number(puzzle.Unrank(ranking.rank));
      return ranking;
    }
    return std::nullopt;
  }

  std::optional<std::vector<uint64_t>> RankMoves([[maybe_unused]] uint64_t rank) override {
    if constexpr (HasRankMoves<P>) {
      std::vector<uint64_t> ranks;
      if (!mover_) mover_.emplace(graph_.RankMoves());
      (*mover_)(rank, [&](uint64_t next) { ranks.push_back(next); });
      return ranks;
    }
    return std::nullopt;
  }

  std::optional<Steps> LowerBound(StateId state) override {
    if (!graph_.facts().lower_bound) return std::nullopt;
    return graph_.LowerBound(states_[state]);
  }

  std::optional<Steps> Shortcut(StateId state) override {
    return graph_.KnownDistance(states_[state]);
  }

  std::optional<std::string> DerivationFault([[maybe_unused]] StateId state) override {
    if constexpr (HasDerivation<P>) {
      return P::PuzzledDerivation::FindFault(PuzzleGraph<P>(graph_.puzzle(), states_[state]));
    }
    return std::nullopt;
  }

  std::optional<std::vector<Steps>> BoundsTo(
      [[maybe_unused]] std::span<const StateId> targets,
      [[maybe_unused]] std::span<const StateId> states) override {
    if constexpr (HasBoundTo<P>) {
      if (HasLowerBound<P> && !graph_.facts().lower_bound) return std::nullopt;
      std::vector<State> ends;
      for (const StateId target : targets) ends.push_back(states_[target]);
      const auto bound = graph_.BoundTo(ends);
      std::vector<Steps> bounds;
      for (const StateId state : states) bounds.push_back(bound(states_[state]));
      return bounds;
    }
    return std::nullopt;
  }

  std::optional<std::vector<Visit>> Walk([[maybe_unused]] StateId state) override {
    if constexpr (HasWalker<P>) {
      if (!graph_.facts().walker) return std::nullopt;
      auto walker = graph_.WalkFrom(states_[state]);
      std::vector<Visit> visits;
      const auto record = [&] {
        visits.push_back({states_.Number(walker.state()), walker.bound()});
        return true;
      };
      record();
      walker.Branch(kNothingCut, record);
      return visits;
    }
    return std::nullopt;
  }

 private:
  using State = StateOf<P>;

  struct NamedMove {
    bool operator==(const NamedMove&) const = default;

    std::string name;
    State to;
    Steps cost;
  };

  std::vector<NamedMove> MovesFrom(const State& state) const {
    std::vector<NamedMove> moves;
    TextBuffer name;
    const auto add = [&](const State& next, const auto&... pieces) {
      AddMove(moves, MoveName(graph_.puzzle(), name, next, pieces...), next,
              graph_.CostOf(state, pieces...));
    };
    graph_.puzzle().Moves(state, add);
    if constexpr (HasMoreMoves<P>) graph_.puzzle().MoreMoves(state, add);
    return moves;
  }

  // Out of line, as StateNumbers::Number is.
  [[gnu::noinline]] static void AddMove(std::vector<NamedMove>& moves, absl::string_view name,
                                        const State& to, Steps cost) {
    moves.push_back({std::string(name), to, cost});
  }

  StateNumbers<P>& states_;
  const PuzzleGraph<P>& graph_;
  std::optional<decltype(graph_.RankMoves())> mover_;
};

}  // namespace puzzled::internal
