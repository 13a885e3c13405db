#pragma once

#include <string>
#include <vector>

#include "puzzled/internal/rules/name_moves.h"
#include "puzzled/internal/rules/near_miss.h"
#include "puzzled/internal/search/explore.h"
#include "puzzled/internal/search/search.h"
#include "puzzled/internal/solver/case_slot_for.h"
#include "puzzled/internal/solver/model_for.h"
#include "puzzled/internal/solver/solver.h"

namespace puzzled::internal {

template <typename P>
std::vector<std::string> AbilitiesOf() {
  std::vector<std::string> abilities;
  if (HasRanks<P>) abilities.emplace_back("ranks");
  if (HasRankMoves<P>) abilities.emplace_back("rank-moves");
  if (SearchableBackwards<P>) abilities.emplace_back("reverse-moves");
  if (HasLowerBound<P>) abilities.emplace_back("lower-bound");
  if (HasPerimeter<P>) abilities.emplace_back("bound-to");
  if (HasWalker<P>) abilities.emplace_back("walker");
  if (HasLeaps<P>) abilities.emplace_back("leaps");
  if (HasShortcut<P>) abilities.emplace_back("shortcut");
  if (HasDistanceTable<P>) abilities.emplace_back("graph-key");
  if (HasTables<P>) abilities.emplace_back("tables");
  if (HasDraw<P>) abilities.emplace_back("pictures");
  if (HasRandomize<P>) abilities.emplace_back("randomize");
  return abilities;
}

template <typename P>
const char* StartParameterOf() {
  if constexpr (HasStartParameter<P>) return P::kStartParameter;
  if constexpr (HasScramble<P>) return P::kScrambleParameter;
  return "";
}

// The Solver for one puzzle and its judge formats.
template <typename Rules, typename... Formats>
class SolverFor final : public Solver {
  static_assert(CheckRules<Rules>(), "this is not a puzzle; the error above says why");
  static_assert((CheckFormat<Formats, Rules>() && ...),
                "this is not a format; the error above says why");

  using P = Posed<Rules>;

 public:
  const SolverInfo& Info() const override {
    static const SolverInfo kInfo = {
        .name = P::kName,
        .summary = P::kSummary,
        .example = P::kExample,
        .parameters = ParametersOf<P>(),
        .formats = {FormatInfoOf<P, Formats>()..., FormatInfoOf<P, LinesFormat>()},
        .strategies = StrategiesOf<P>(),
        .abilities = AbilitiesOf<P>(),
        .start_parameter = StartParameterOf<P>(),
        .start_is_scramble = HasScramble<P>,
        .has_randomize = HasRandomize<P>};
    return kInfo;
  }

  absl::StatusOr<Solution> Solve(const Arguments& arguments, const SolveOptions& options,
                                 Budget& budget) const override {
    const absl::StatusOr<P> puzzle = Prepare(arguments, Purpose::kSolve, budget);
    if (!puzzle.ok()) return puzzle.status();

    Solution solution;
    Path<StateOf<P>> path = {options.max_path_steps};
    if (options.strategy) {
      solution.strategy = *options.strategy;
      solution.verdict = SearchWith(solution.strategy, *puzzle, budget, path);
    } else {
      solution.verdict = Search(*puzzle, budget, path, solution.strategy);
    }
    solution.path_given = solution.verdict.outcome == Verdict::kSolved && !path.states.empty();
    if (!solution.path_given) {
      if (options.max_pictures > 0) options.add_picture(DrawState(*puzzle, puzzle->Start()));
      return solution;
    }

    TextBuffer name;
    Steps step = 0;
    const Steps last_drawn = options.max_pictures / 2,
                first_drawn = options.max_pictures - last_drawn;
    absl::Status named =
        NameMoves(*puzzle, path.states, name, [&](absl::string_view move, const auto& state) {
          const bool wanted = options.add_to_path(move, puzzle->Text(state));
          if (step < first_drawn || solution.verdict.steps - step < last_drawn) {
            options.add_picture(DrawState(*puzzle, state));
          }
          ++step;
          return wanted;
        });
    if (!named.ok()) return named;
    return solution;
  }

  absl::StatusOr<Census> Explore(const Arguments& arguments, std::optional<Strategy> strategy,
                                 Budget& budget, const OnLayer& on_layer) const override {
    const absl::StatusOr<P> puzzle = Prepare(arguments, Purpose::kExplore, budget);
    if (!puzzle.ok()) return puzzle.status();
    return internal::Explore(*puzzle, strategy, budget, on_layer);
  }

  absl::Status Check(const Arguments& arguments) const override {
    return MakePuzzle<P>(arguments).status();
  }

  absl::StatusOr<std::unique_ptr<Model>> MakeModel(const Arguments& arguments,
                                                   Budget& budget) const override {
    absl::StatusOr<P> puzzle = MakePuzzle<P>(arguments);
    if (!puzzle.ok()) return puzzle.status();
    return std::make_unique<ModelFor<P>>(*std::move(puzzle), budget);
  }

 private:
  static absl::StatusOr<P> Prepare(const Arguments& arguments, Purpose purpose, Budget& budget) {
    return budget.ChargeFor([&] { return MakePuzzle<P>(arguments, purpose); });
  }
};

}  // namespace puzzled::internal
