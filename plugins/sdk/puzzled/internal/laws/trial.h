// What the check of a law is given, and what it gives back.

#pragma once

#include <functional>
#include <string>

#include "absl/strings/str_cat.h"
#include "common/text.h"
#include "puzzled/internal/laws/neighbourhood.h"
#include "puzzled/internal/solver/solver.h"

namespace puzzled::internal {

// One instance on trial.
struct Trial {
  // A state's text, for a message.
  std::string Show(StateId state) const { return Quoted(graph.Text(state)); }

  // "3 steps", "a cost of 5 in 3 steps" or "no solution".
  std::string Show(Length length) const {
    if (length == kNoWay) return "no solution";
    const std::string steps = Counted(length.steps, "step");
    return graph.weighted() ? absl::StrCat("a cost of ", length.cost, " in ", steps) : steps;
  }

  const Solver& solver;
  const Arguments& arguments;
  bool is_example;
  Instance& instance;
  NumberedGraph& graph;
  const Neighbourhood& nearby;

  // A budget for one search. It counts expansions and not time, so that what is tried does not
  // depend on the speed of the rules or of the machine.
  std::function<Budget()> make_budget;
};

struct Finding {
  // In rising order of weight.
  enum Kind {
    kDoesNotApply,
    kHolds,
    kSkipped,  // A search that the check needs was too long.
    kBroken,
  };

  // Combines the findings of the parts of a check. Returns whether the law may still hold.
  bool Add(Finding part) {
    if (part.kind > kind) *this = std::move(part);
    return kind != kBroken;
  }

  Kind kind = kDoesNotApply;
  std::string fault = {};  // How it is broken.
};

Finding Broken(const auto&... pieces) { return {Finding::kBroken, absl::StrCat(pieces...)}; }

}  // namespace puzzled::internal
