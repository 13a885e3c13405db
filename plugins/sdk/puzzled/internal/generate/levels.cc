#include "puzzled/internal/generate/levels.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "absl/strings/str_join.h"
#include "puzzled/internal/count/count.h"

namespace puzzled::internal {
namespace {

constexpr uint64_t kTriesBeforeAnnealing = 50;
constexpr int kMissesBeforeChange = 500;
constexpr double kMaxOutcomesToList = 1 << 22;

// A search for a layer is kept small until climbing has failed several times in a row.
constexpr size_t kSmallSearch = 200'000;
constexpr size_t kLargeSearch = 1 << 22;
constexpr int kClimbsBeforeLargeSearch = 12;

constexpr Steps kMaxPathSteps = 1 << 16;
constexpr size_t kSetOverhead = 96;
constexpr size_t kMaxRecentBytes = size_t{256} << 10;

// There must be a state left.
StateId PopAtRandom(std::vector<StateId>& states, Random& random) {
  std::swap(states[random.Below(states.size())], states.back());
  const StateId state = states.back();
  states.pop_back();
  return state;
}

}  // namespace

std::string ScrambleTo(NumberedGraph& graph, StateId state, Budget& budget) {
  const SearchResult solution =
      graph.searcher().Solve(state, {.max_path_steps = kPathOfAnyLength}, budget);
  std::vector<std::string> names;
  for (const MoveIndex move : solution.path.value_or(Path())) {
    const StateId next = graph.Successors(state).at(move);
    for (NumberedGraph::Move& back : graph.Moves(next)) {
      if (back.to != state) continue;
      names.push_back(std::move(back.name));
      break;
    }
    state = next;
  }
  return absl::StrJoin(names.rbegin(), names.rend(), " ");
}

LevelFinder::LevelFinder(Roller& roller, const LevelFilter& filter, uint64_t seed, Budget& budget)
    : roller_(roller), filter_(filter), random_(seed), budget_(budget) {
  filter_.steps.max = std::min(filter_.steps.max, roller.format().judge.hardest_case);
  const std::string start_parameter = roller.solver().start_parameter;
  moves_start_ = !start_parameter.empty() && !roller.held().contains(start_parameter);
  if (moves_start_) {
    moving_end_ = start_parameter;
    return;
  }
  for (const ParameterInfo& parameter : roller.solver().parameters) {
    if (parameter.goal && !roller.held().contains(parameter.name)) moving_end_ = parameter.name;
  }
}

std::optional<Level> LevelFinder::Next() {
  if (filter_.steps.min > filter_.steps.max) return std::nullopt;
  has_fresh_family_ = false;
  while (budget_.Poll()) {
    if (std::optional<Level> level = odometer_ ? NextInOrder() : NextByChance()) return level;
    if (odometer_) {
      if (certain_) break;
      odometer_.reset();
    } else if (std::exchange(can_widen_, false)) {
      roller_.Widen();
      has_widened_ = true;
      tries_ = 0;
    } else if (max_outcomes_ <= kMaxOutcomesToList) {
      odometer_.emplace();
      certain_ = true;
    }
  }
  return std::nullopt;
}

bool LevelFinder::CanShareWork() const {
  return max_outcomes_ > kMaxOutcomesToList && !has_widened_ && (!family_ || has_fresh_family_);
}

std::optional<Level> LevelFinder::NextByChance() {
  for (int misses = 0; misses < kMissesBeforeChange && budget_.Tick(); ++misses) {
    // Easy levels are left to chance, which gives more variety.
    ++tries_;
    if (tries_ <= kTriesBeforeAnnealing) annealer_.Restart();
    max_states_ = annealer_.ProposeMaxStates();
    std::optional<Level> level = Try(annealer_.Propose());
    max_states_.reset();
    if (level) {
      tries_ = 0;
      return level;
    }
    annealer_.Report(roller_.dice().rolls, difficulty_);
  }
  return std::nullopt;
}

// Stays on a roll for as long as it gives levels.
std::optional<Level> LevelFinder::NextInOrder() {
  do {
    if (std::optional<Level> level = Try(odometer_->source())) return level;
  } while (certain_ && budget_.Tick() && odometer_->Advance());
  return std::nullopt;
}

std::optional<Level> LevelFinder::Try(Source source) {
  difficulty_.reset();
  std::optional<Arguments> arguments = roller_.Roll(std::move(source));
  max_outcomes_ = std::max(max_outcomes_, roller_.dice().outcomes);
  can_widen_ |= roller_.dice().can_widen;
  if (!arguments) return std::nullopt;
  const std::optional<std::string> goal = roller_.GoalText();
  // Dice that were never asked have nothing new to give.
  const bool by_layer = filter_.has_length || roller_.dice().rolls.empty();
  if (!by_layer || moving_end_.empty() || (!moves_start_ && !goal)) return Accept(*arguments);
  if (rolls_without_family_ > 0) {
    --rolls_without_family_;
    certain_ = false;
    return Accept(*arguments);
  }

  // The instance with both ends together stands for its whole family.
  const Solver& solver = roller_.solver();
  if (moves_start_ && goal) (*arguments)[moving_end_] = solver.start_is_scramble ? "" : *goal;
  const auto held_start = roller_.held().find(solver.start_parameter);
  if (held_start != roller_.held().end() && !solver.start_is_scramble) {
    (*arguments)[moving_end_] = held_start->second;
  }
  return TryFamily(*arguments);
}

// A start may stand for its class, unless its very moves matter, or the moves into it.
Sameness LevelFinder::SamenessFor(const Instance& anchor) const {
  const Solver& solver = roller_.solver();
  if (!solver.Has("symmetric") || !moves_start_ || solver.start_is_scramble || filter_.unique) {
    return Sameness::kEqual;
  }
  return anchor.facts().reverse_moves ? Sameness::kEqual : Sameness::kAlike;
}

// Sets family_, unless it returns false.
bool LevelFinder::SearchFamily(const Arguments& anchor) {
  if (family_ && family_->anchor == anchor) return true;
  family_.reset();
  std::unique_ptr<Instance> instance = roller_.Make(anchor);
  certain_ &= instance != nullptr;
  if (instance == nullptr) return false;
  std::unique_ptr<NumberedGraph> graph = instance->NumberStates(budget_, SamenessFor(*instance));
  if (budget_.stopped()) return false;
  const size_t usual = failed_climbs_ < kClimbsBeforeLargeSearch ? kSmallSearch : kLargeSearch;
  const size_t max_states = std::min(usual, max_states_.value_or(usual));
  Layer layer = moves_start_
                    ? LayerToGoal(*graph, filter_, max_states, max_states == usual, budget_)
                    : LayerFromStart(*graph, filter_, max_states, budget_);
  if (!layer.complete && max_states < usual) return false;
  family_ = {anchor, std::move(instance), std::move(graph), std::move(layer)};
  has_fresh_family_ = true;
  return true;
}

std::optional<Level> LevelFinder::TryFamily(const Arguments& anchor) {
  std::string key = absl::StrJoin(anchor, "\n", absl::PairFormatter("="));
  // Many a change of the rolls changes nothing.
  if (const auto known = too_easy_.find(key); known != too_easy_.end()) {
    difficulty_ = known->second;
    return std::nullopt;
  }
  if (spent_families_.contains(key) || !SearchFamily(anchor)) return std::nullopt;
  if (family_->layer.is_guess) return TryGuesses();
  fruitless_guesses_ = 0;
  if (const Layer& layer = family_->layer; layer.farthest != kNoWay) {
    difficulty_ = {filter_.Shortfall(layer.farthest), layer.complete ? layer.states_met : 0};
  }
  if (family_->layer.complete && family_->layer.states.empty()) {
    if (too_easy_.size() * (key.size() + kSetOverhead) > kMaxRecentBytes) too_easy_.clear();
    too_easy_[key] = difficulty_;
  }
  if (!family_->layer.complete) return TryClimbing();
  std::vector<StateId>& states = family_->layer.states;
  while (!states.empty() && budget_.Tick()) {
    const StateId state = PopAtRandom(states, random_);
    if (std::optional<Level> level = Accept(WithEndAt(state))) return level;
  }
  if (max_outcomes_ <= kMaxOutcomesToList && memory_.Grow(key.size() + kSetOverhead)) {
    spent_families_.insert(std::move(key));
  }
  return std::nullopt;
}

// Where guesses keep failing, more and more rolls are taken as they come, as they would be with no
// start parameter. So that parameter never makes levels much slower to find.
std::optional<Level> LevelFinder::TryGuesses() {
  constexpr int kMaxGuesses = 8;
  constexpr int kMaxDoublings = 20;
  constexpr int kFreeFailures = 4;
  certain_ = false;
  std::vector<StateId>& states = family_->layer.states;
  for (int guess = 0; guess < kMaxGuesses && !states.empty(); ++guess) {
    const StateId state = PopAtRandom(states, random_);
    if (std::optional<Level> level = Accept(WithEndAt(state))) {
      fruitless_guesses_ = 0;
      return level;
    }
  }
  ++fruitless_guesses_;
  if (fruitless_guesses_ > kFreeFailures) {
    rolls_without_family_ = 1 << std::min(fruitless_guesses_ - kFreeFailures, kMaxDoublings);
  }
  return std::nullopt;
}

// After too many failures in a row, the family is dropped so that it gets a large search.
std::optional<Level> LevelFinder::TryClimbing() {
  certain_ = false;
  std::optional<Level> level = Climb();
  if (level && failed_climbs_ < kClimbsBeforeLargeSearch) failed_climbs_ = 0;
  if (!level && !family_->layer.states.empty()) {
    ++failed_climbs_;
    if (failed_climbs_ == kClimbsBeforeLargeSearch) family_.reset();
  }
  return level;
}

// Wanders on from the farthest layer that is known, and seldom takes a step back.
std::optional<Level> LevelFinder::Climb() {
  constexpr Steps kMinSteps = 2000;
  constexpr Steps kStepsIfAnyWillDo = 50;
  const std::vector<StateId>& known = family_->layer.states;
  if (known.empty()) return std::nullopt;
  NumberedGraph& graph = *family_->graph;
  StateId state = known[random_.Below(known.size())];
  // A long walk may end too far away for the level to be solved.
  const Steps walk = roller_.solver().start_is_scramble
                         ? LongestEasyWalk(graph.Successors(state).size())
                         : kStepsIfAnyWillDo;
  Length reached;
  const auto is_done = [&](Steps step) {
    return filter_.has_length ? step > 0 && filter_.Takes(reached) : step == walk;
  };
  for (Steps step = 0; !is_done(step); ++step) {
    if (step > kMinSteps + 20 * reached.steps || !budget_.Tick()) return std::nullopt;
    const std::vector<StateId> neighbours =
        moves_start_ ? *graph.Predecessors(state) : graph.Successors(state);
    if (neighbours.empty()) break;
    const StateId next = neighbours[random_.Below(neighbours.size())];
    const Length distance =
        filter_.has_length ? roller_.Solve(WithEndAt(next), budget_).length() : Length();
    if (distance == kNoWay || filter_.IsPast(distance)) continue;
    if (filter_.Shortfall(distance) <= filter_.Shortfall(reached) || random_.Below(8) == 0) {
      state = next;
      reached = distance;
    }
  }
  return Accept(WithEndAt(state));
}

Arguments LevelFinder::WithEndAt(StateId state) {
  Arguments arguments = family_->anchor;
  arguments[moving_end_] = moves_start_ && roller_.solver().start_is_scramble
                               ? ScrambleTo(*family_->graph, state, budget_)
                               : family_->graph->Text(state);
  return arguments;
}

// Whatever found it, a level is solved afresh before it is given out.
std::optional<Level> LevelFinder::Accept(const Arguments& arguments) {
  const bool is_symmetric = roller_.solver().Has("symmetric");
  const bool needs_path = is_symmetric || filter_.wants_path;
  SearchResult solution =
      roller_.Solve(arguments, budget_, needs_path ? kMaxPathSteps : kPathNotWanted);
  if (solution.outcome != SearchResult::kSolved || budget_.stopped()) return std::nullopt;
  if (!difficulty_) difficulty_ = {filter_.Shortfall(solution.length())};
  if (!filter_.Takes(solution.length())) return std::nullopt;
  std::optional<std::string> text = roller_.Write(arguments);
  if (!text || given_.Contains(*text)) return std::nullopt;
  if (filter_.unique && CountSolutions(*roller_.Make(arguments), solution, budget_) != "1") {
    return std::nullopt;
  }
  if (is_symmetric && solution.path &&
      !given_.AddUpToSymmetry(*roller_.Make(arguments), *solution.path)) {
    return std::nullopt;
  }
  given_.Add(*text);
  if (budget_.stopped()) return std::nullopt;
  return Level{arguments, roller_.Spell(arguments), std::move(solution), *std::move(text)};
}

}  // namespace puzzled::internal
