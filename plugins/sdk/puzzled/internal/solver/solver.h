// What a plugin is, to the library: facts about its puzzle and formats, and a way to make
// instances.

#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "puzzled/abi.h"
#include "puzzled/format.h"
#include "puzzled/internal/formats/reader.h"
#include "puzzled/internal/solver/held.h"
#include "puzzled/internal/solver/instance.h"

namespace puzzled::internal {

// Sets an instance's free fields at random.
using Randomize = void (*)(Dice& dice, Instance& instance);

// A format of format.h. Its functions take only instances of the solver that it belongs to.
struct FormatInfo {
  // Whether it is `lines`, which every solver has, and whose cases are arguments.
  bool is_lines() const { return write == nullptr; }

  const char* name;
  const char* summary;
  Judge judge = {};

  // Makes `instance` a copy of the held one, with the next case read into it. Returns whether the
  // cases have ended instead.
  bool (*read)(Reader& reader, const Held& held, Instance& instance);
  void (*print)(Output& out, const Instance& instance, const Answer& answer);

  // The rest may be null.
  std::string (*write)(const Instance& instance) = nullptr;
  Randomize randomize = nullptr;
  void (*scan)(Words& words, Answer& answer) = nullptr;
  std::string (*respell)(const std::string& state) = nullptr;
};

struct Solver {
  bool Has(absl::string_view ability) const {
    return std::find(abilities.begin(), abilities.end(), ability) != abilities.end();
  }

  const char* name;
  const char* summary;
  const char* example;
  const std::vector<ParameterInfo>& parameters;
  std::vector<FormatInfo> formats;  // The last is `lines`.
  AlgorithmSpan algorithms;
  std::vector<const char*> abilities;
  const char* start_parameter;  // kStartParameter or kScrambleParameter, or empty.
  bool start_is_scramble;
  Randomize randomize;  // May be null.

  // An instance with the default of every field.
  std::unique_ptr<Instance> (*new_instance)();
};

// The instance that `arguments` describe, prepared. Any error is INVALID_ARGUMENT.
absl::StatusOr<std::unique_ptr<Instance>> MakeInstance(const Solver& solver,
                                                       const Arguments& arguments,
                                                       Purpose purpose = Purpose::kSolve);

// Answers one call from the host. Returns its status.
int32_t Serve(const Solver& (*get_solver)(), const puzzled_call& call) noexcept;

}  // namespace puzzled::internal
