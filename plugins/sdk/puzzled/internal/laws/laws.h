// The laws of rules.h and format.h, as checks of one instance.

#pragma once

#include <functional>
#include <span>
#include <string>

#include "puzzled/internal/laws/state_graph.h"
#include "puzzled/internal/solver/model.h"
#include "puzzled/internal/solver/solver.h"

namespace puzzled::internal {

// One instance on trial.
struct Trial {
  const Solver& solver;
  const Arguments& arguments;
  Model& model;
  const StateGraph& graph;
  // A small budget for one search, which also keeps the host informed.
  std::function<Budget()> make_budget;
};

struct Finding {
  bool applies = true;     // Whether the instance had anything to which the law applies.
  std::string fault = {};  // Empty if the law holds.
};

struct Law {
  const char* name;
  const char* statement;
  Finding (*check)(const Trial& trial);
};

// Those that others rely on come first. Once one is broken, the later ones are not safe to try.
std::span<const Law> Laws();

// The laws that run whole searches or make other instances, from search_laws.cc.
Finding CheckStrategies(const Trial& trial);
Finding CheckFormats(const Trial& trial);
Finding CheckRandomInstances(const Trial& trial);
Finding CheckStartParameter(const Trial& trial);
Finding CheckMoreMoves(const Trial& trial);
Finding CheckOtherStarts(const Trial& trial);

}  // namespace puzzled::internal
