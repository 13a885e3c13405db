#pragma once

#include <memory>
#include <vector>

#include "puzzled/internal/permutes/group/label_rules.h"
#include "puzzled/internal/search/derivation.h"

namespace puzzled::internal {

class Model;
class Ranking;
struct SlideGroups;

// What one instance has of all that the engine derives from the tag Permutes. Cheap to copy.
struct Derived {
  // As search/derivation.h describes it.
  static std::optional<uint64_t> ModelCost(const LabelRules& rules);

  // Finds the model, and loads the best tables that there is room for. It is complete if it needs
  // none.
  SetUpStatus Load(const LabelRules& rules, bool weighted, LoadMode mode, Budget& budget);

  std::shared_ptr<Model> model;  // Null if nothing can be derived.

  // At most one of these is set, and `tables` are its own.
  const Ranking* whole = nullptr;
  const SlideGroups* slide_groups = nullptr;
  const std::vector<Ranking>* patterns = nullptr;
  std::vector<Table> tables = {};

  // If so it has none of those, and each search loads the spheres that it needs as it goes.
  bool uses_spheres = false;

 private:
  bool LoadTables(LoadMode mode, Budget& budget);
};

// How the rules break the tag's law at their start, or an empty string. Nullopt if the start is too
// large for the tag to be of use.
std::optional<std::string> FindPermutesFault(const LabelRules& rules);

}  // namespace puzzled::internal
