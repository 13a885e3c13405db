#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "puzzled/internal/permutes/group/tree_node.h"
#include "puzzled/internal/permutes/model.h"
#include "puzzled/internal/search/search_result.h"

namespace puzzled::internal {

// An instance's start, as its model sees it.
struct DerivedStart {
  // Nullopt if the model does not cover it.
  static std::optional<DerivedStart> Of(const LabelRules& rules, const Model& model) {
    std::optional<Labels> labels = rules.Start();
    const auto context = labels ? model.system().ContextOf(*labels) : std::nullopt;
    if (!context) return std::nullopt;
    Labels goal = rules.Goal().value();
    std::optional<Labels> colours = model.ColoursOf(*labels, goal, *context);
    return DerivedStart{rules,           model,    *std::move(labels),
                        std::move(goal), *context, std::move(colours)};
  }

  Solvability FindSolvability() const {
    return colours ? model.SolvabilityOf(*colours, context) : Solvability::kUnsolvable;
  }

  // For an answer that has no path to check.
  SearchResult CheckedAtStart(SearchResult result) const {
    model.system().CheckPath(rules, labels, {});
    return result;
  }

  SearchResult Unsolvable() const { return CheckedAtStart({SearchResult::kUnsolvable}); }

  SearchResult Solved(Path path, Steps max_path_steps) const {
    model.system().CheckPath(rules, labels, path);
    SearchResult result = {SearchResult::kSolved, std::ssize(path)};
    if (result.steps <= max_path_steps) result.path = std::move(path);
    return result;
  }

  // From the nodes of a solution, the goal first.
  SearchResult Solved(const std::vector<TreeNode>& backwards, Steps max_path_steps) const {
    Path path;
    for (size_t at = backwards.size() - 1; at > 0; --at) path.push_back(backwards[at - 1].move);
    return Solved(std::move(path), max_path_steps);
  }

  const LabelRules& rules;
  const Model& model;
  Labels labels;
  Labels goal;
  MoveSystem::Context context;
  std::optional<Labels> colours;  // Nullopt if it cannot be solved.
};

}  // namespace puzzled::internal
