#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "puzzled/internal/budget/reservation.h"
#include "puzzled/internal/generate/annealer.h"
#include "puzzled/internal/generate/given_levels.h"
#include "puzzled/internal/generate/layer.h"
#include "puzzled/internal/generate/roller.h"

namespace puzzled::internal {

struct Level {
  Arguments free;       // As the roller takes them.
  Arguments arguments;  // As a user would give them.
  SearchResult solution;
  std::string text;
};

// The moves from the goal to `state`, with spaces between them, for a puzzle whose moves can be
// undone. It means nothing if the budget stops.
std::string ScrambleTo(NumberedGraph& graph, StateId state, Budget& budget);

// Finds distinct solvable instances. It rolls one, and where the puzzle lets it, moves one end to a
// state at the right distance from the other: drawn from that layer, or failing that found by a
// climb. If the instance has no state that far away, it anneals the rolls towards one that has.
// When chance stops giving new ones, it goes through every roll if there are few enough.
//
// Nothing here depends on the clock or the budget, which can only cut the sequence short.
class LevelFinder {
 public:
  LevelFinder(Roller& roller, const LevelFilter& filter, uint64_t seed, Budget& budget);

  // Nullopt if there is no other, or if the budget has stopped.
  std::optional<Level> Next();

  // Whether finders with other seeds would give further levels as quickly as this one: there are
  // too many to go through, and the last owed nothing to the work for those before it.
  bool CanShareWork() const;

 private:
  // What is known of one instance's alternatives for the end that moves.
  struct Family {
    Arguments anchor;
    std::unique_ptr<Instance> instance;
    std::unique_ptr<NumberedGraph> graph;
    Layer layer;
  };

  std::optional<Level> NextByChance();
  std::optional<Level> NextInOrder();

  // These clear `certain_` if they may have overlooked a level.
  std::optional<Level> Try(Source source);
  std::optional<Level> TryFamily(const Arguments& anchor);
  Sameness SamenessFor(const Instance& anchor) const;
  bool SearchFamily(const Arguments& anchor);
  std::optional<Level> TryGuesses();
  std::optional<Level> TryClimbing();
  std::optional<Level> Climb();

  std::optional<Level> Accept(const Arguments& arguments);
  Arguments WithEndAt(StateId state);

  Roller& roller_;
  LevelFilter filter_;
  Random random_;
  Budget& budget_;
  std::string moving_end_;  // A parameter, or empty.
  bool moves_start_ = false;

  Reservation memory_{budget_};
  GivenLevels given_{budget_};
  std::set<std::string> spent_families_;
  std::optional<Family> family_;
  int failed_climbs_ = 0;
  int fruitless_guesses_ = 0;  // Families in a row.
  int rolls_without_family_ = 0;
  uint64_t tries_ = 0;  // By chance, since the last level.
  Annealer annealer_{random_};
  std::optional<size_t> max_states_;      // That the annealer allows the try at hand.
  std::optional<Difficulty> difficulty_;  // That it has shown.
  std::map<std::string, std::optional<Difficulty>> too_easy_;  // Recent families, by key.
  double max_outcomes_ = 1;
  bool can_widen_ = false;
  std::optional<Odometer> odometer_;
  bool certain_ = true;
  bool has_widened_ = false;
  bool has_fresh_family_ = false;  // Since Next was called.
};

}  // namespace puzzled::internal
