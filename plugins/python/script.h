// A file of rules in Python, as the engine sees it. Nothing here needs Python's headers.

#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "puzzled/internal/rules/guesses.h"
#include "puzzled/parameters.h"
#include "puzzled/rules.h"

namespace puzzled::python {

template <typename Item>
using List = Shared<std::vector<Item>>;

// Of a parameter.
using Value =
    std::variant<int64_t, bool, Shared<std::string>, List<int64_t>, List<bool>, List<std::string>>;

struct Parameter {
  std::string name;
  std::string help;
  Bounds bounds;
  bool is_required;
};

struct Description {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<Parameter> parameters;
  std::vector<Value> defaults;

  // What the decorator was given.
  bool is_reversible;
  bool has_costs;
  bool permutes;
  std::vector<int64_t> watched;

  // The optional members that the class has.
  bool has_goal;
  bool has_lower_bound;
  bool has_guess;
  bool has_canonical;
  bool has_draw;
  bool has_randomize;
};

// The rules of one instance. A state is bytes, which are equal exactly when the states are. With
// `permutes`, they are those of an array of int32_t.
//
// Thread-safe. If the rules raise, or give something wrong, a member prints Python's traceback and
// throws.
class Rules {
 public:
  using VisitMove =
      absl::FunctionRef<void(absl::string_view next, Cost cost, absl::string_view name)>;

  virtual ~Rules() = default;

  virtual const std::string& start() const = 0;
  virtual const std::string& goal() const = 0;  // Empty if the class has no `goal`.
  virtual size_t measures() const = 0;          // Of a guess.

  virtual bool IsGoal(absl::string_view state) const = 0;
  virtual void Moves(absl::string_view state, VisitMove visit) const = 0;
  virtual std::string Text(absl::string_view state) const = 0;

  // These three only if the class has them.
  virtual Steps LowerBound(absl::string_view state) const = 0;
  virtual internal::Guess Guess(absl::string_view state) const = 0;
  virtual Picture Draw(absl::string_view state) const = 0;

  // The state itself, if the class has no `canonical`.
  virtual std::string Canonical(absl::string_view state) const = 0;
};

// Thread-safe, and fails as Rules does.
class Script {
 public:
  // Starts Python, and runs the script that the daemon gave. Call it once. For a mistake, it prints
  // the traceback too.
  static absl::StatusOr<std::unique_ptr<Script>> Load();

  virtual ~Script() = default;

  virtual const Description& description() const = 0;

  // An error is the class's reason for refusing the instance.
  virtual absl::StatusOr<std::shared_ptr<const Rules>> Prepare(
      const std::vector<Value>& values) const = 0;

  virtual void Randomize(Dice& dice, std::vector<Value>& values) const = 0;
};

}  // namespace puzzled::python
