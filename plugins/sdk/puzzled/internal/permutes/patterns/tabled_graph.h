#pragma once

#include <memory>

#include "puzzled/internal/permutes/patterns/move_tables.h"
#include "puzzled/internal/rules/ranked_graph.h"

namespace puzzled::internal {

// The graph whose start and goal are both the rank 0. It can only be swept, not traced back.
std::unique_ptr<RankedGraph> MakeRankedGraph(std::shared_ptr<const MoveTables> tables,
                                             bool reversible);

}  // namespace puzzled::internal
