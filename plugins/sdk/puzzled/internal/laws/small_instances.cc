#include "puzzled/internal/laws/small_instances.h"

#include <algorithm>
#include <random>
#include <set>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "puzzled/internal/generate/roller.h"

namespace puzzled::internal {
namespace {

constexpr int kAttempts = 3000;
constexpr size_t kMaxInstances = 60;
constexpr size_t kMaxRolled = 20;

class Variations {
 public:
  Arguments Next(const Arguments& example, const std::vector<ParameterInfo>& parameters) {
    scale_ = 2 << Below(6);
    Arguments arguments = example;
    for (const ParameterInfo& parameter : parameters) {
      if (Below(4) == 0) continue;
      const auto given = example.find(parameter.name);
      const std::string usual =
          given != example.end() ? given->second : parameter.default_value.value_or("");
      const std::string value = parameter.list ? List(parameter, usual) : Item(parameter, usual);
      if (value != usual) arguments[parameter.name] = value;
    }
    return arguments;
  }

 private:
  int64_t Below(size_t limit) { return static_cast<int64_t>(random_() % limit); }

  std::string Item(const ParameterInfo& parameter, std::string usual) {
    if (parameter.bounds) {
      const Bounds bounds = *parameter.bounds;
      const int64_t nearest_zero = std::clamp<int64_t>(0, bounds.min, bounds.max);
      const int64_t offset = Below(scale_) * (nearest_zero > bounds.min && Below(2) == 0 ? -1 : 1);
      return absl::StrCat(nearest_zero + offset);
    }
    if (!parameter.choices.empty()) return parameter.choices[Below(parameter.choices.size())];
    if (parameter.type == "square") return absl::StrCat(1 + Below(scale_), ",", 1 + Below(scale_));
    // Of a word nothing is known, but a board often stays one when two of its cells change places.
    if (!usual.empty()) std::swap(usual[Below(usual.size())], usual[Below(usual.size())]);
    return usual;
  }

  std::string List(const ParameterInfo& parameter, const std::string& usual) {
    const std::vector<absl::string_view> known = SplitList(usual);
    std::vector<std::string> items(Below(2) == 0 ? known.size() : Below(5));
    for (std::string& item : items) {
      const std::string model(known.empty() ? "" : known[Below(known.size())]);
      item = known.empty() || Below(2) == 0 ? Item(parameter, model) : model;
    }
    return absl::StrJoin(items, " ");
  }

  std::mt19937 random_{1};
  size_t scale_ = 1;
};

// Roughly: the sum of the numbers in it, and its length.
uint64_t Size(const Arguments& arguments) {
  uint64_t size = 0;
  for (const auto& [name, value] : arguments) {
    int64_t number = 0;
    size += value.size() + (absl::SimpleAtoi(value, &number) ? std::abs(number % 1'000'000) : 0);
  }
  return size;
}

// Dice that give no instance are left for their own law to report.
void AddRandomInstances(const Solver& solver, std::set<Arguments>& found) {
  absl::StatusOr<Roller> roller = Roller::Create(solver, solver.formats.back(), {});
  if (!roller.ok()) return;
  Random random(1);
  for (int attempt = 0; attempt < kAttempts && found.size() <= kMaxRolled; ++attempt) {
    const std::optional<Arguments> rolled = roller->Roll(OfAnySize(random));
    if (rolled) found.insert(*rolled);
  }
}

}  // namespace

std::vector<Arguments> SmallInstances(const Solver& solver, const Arguments& example) {
  std::set<Arguments> found = {example};
  if (solver.randomize != nullptr) AddRandomInstances(solver, found);

  Variations variations;
  for (int attempt = 0; attempt < kAttempts && found.size() < kMaxInstances; ++attempt) {
    const Arguments arguments = variations.Next(example, solver.parameters);
    if (MakeInstance(solver, arguments).ok()) found.insert(arguments);
  }
  std::vector<Arguments> instances(found.begin(), found.end());
  std::stable_sort(instances.begin(), instances.end(),
                   [](const Arguments& a, const Arguments& b) { return Size(a) < Size(b); });
  return instances;
}

}  // namespace puzzled::internal
