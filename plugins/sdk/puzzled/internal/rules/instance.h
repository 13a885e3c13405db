// From a puzzle's declared parameters and a caller's arguments to an instance that can be searched.

#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "puzzled/internal/rules/codec.h"
#include "puzzled/rules.h"

namespace puzzled::internal {

using Arguments = std::map<std::string, std::string>;

enum class Purpose { kSolve, kExplore, kRandomize };

absl::Status InParameter(absl::string_view name, const absl::Status& error);

// Refuses names that are not parameters, and required parameters that are missing.
absl::Status CheckNames(const Arguments& arguments, const std::vector<ParameterInfo>& parameters,
                        Purpose purpose);

// Reads arguments as on a command line.
absl::StatusOr<Arguments> ParseArguments(absl::string_view line,
                                         const std::vector<ParameterInfo>& parameters);

// As on a command line, and in the `lines` format: by position for as long as `by_position` has
// them.
std::string ArgumentsText(const Arguments& arguments, const std::vector<ParameterInfo>& parameters,
                          const Arguments& by_position = {});

struct Declaration {
  const char* name;
  const char* help;
  bool required;
  const void* stand_in = nullptr;  // For a goal: a field of the same type.
};

// What Parameters is given. It passes each one on as `visit(declaration, field, codec)`.
template <typename Visit>
class Declare {
 public:
  explicit Declare(Visit visit) : visit_(visit) {}

  template <typename T, typename Rule>
  void operator()(const char* name, T& field, const Rule& rule, const char* help) const {
    visit_(Declaration{name, help, false}, field, Codec<T, Rule>(rule));
  }
  void operator()(const char* name, auto& field, const char* help) const {
    (*this)(name, field, NoRule(), help);
  }

  template <typename T, typename Rule>
  void Required(const char* name, T& field, const Rule& rule, const char* help) const {
    visit_(Declaration{name, help, true}, field, Codec<T, Rule>(rule));
  }
  void Required(const char* name, auto& field, const char* help) const {
    Required(name, field, NoRule(), help);
  }

  template <typename T, typename Rule>
  void Goal(const char* name, T& field, const T& stand_in, const Rule& rule,
            const char* help) const {
    visit_(Declaration{name, help, true, &stand_in}, field, Codec<T, Rule>(rule));
  }
  template <typename T>
  void Goal(const char* name, T& field, const T& stand_in, const char* help) const {
    Goal(name, field, stand_in, NoRule(), help);
  }

 private:
  Visit visit_;
};

template <typename P>
concept HasParameters = requires(P& puzzle) { puzzle.Parameters(Declare(AnyCallback())); };

template <typename P>
void ForEachParameter(P& puzzle, auto visit) {
  if constexpr (HasParameters<P>) puzzle.Parameters(Declare(visit));
}

template <typename P>
const std::vector<ParameterInfo>& ParametersOf() {
  static const std::vector<ParameterInfo> kParameters = [] {
    std::vector<ParameterInfo> parameters;
    P defaults{};
    ForEachParameter(defaults, [&](Declaration declared, const auto& field, const auto& codec) {
      ParameterInfo& info = parameters.emplace_back();
      info.name = declared.name;
      info.help = declared.help;
      info.goal = declared.stand_in != nullptr;
      if (!declared.required) info.default_value = codec.Text(field);
      codec.Describe(info);
    });
    return parameters;
  }();
  return kParameters;
}

// Checks a puzzle whose fields have been set, and makes it ready to search.
template <typename P>
absl::Status Validate(P& puzzle) {
  absl::Status status;
  ForEachParameter(puzzle, [&](Declaration declared, const auto& field, const auto& codec) {
    if constexpr (requires { codec.Check(field); }) {
      const absl::Status checked = codec.Check(field);
      if (!checked.ok()) status.Update(InParameter(declared.name, checked));
    }
  });
  if constexpr (HasPrepare<P>) {
    if (status.ok()) return puzzle.Prepare();
  }
  return status;
}

// Sets the fields that `arguments` name, and no others.
template <typename P>
absl::Status AssignParameters(const Arguments& arguments, P& puzzle) {
  absl::Status status;
  ForEachParameter(puzzle, [&](Declaration declared, auto& field, const auto& codec) {
    const auto argument = arguments.find(declared.name);
    if (argument == arguments.end() || !status.ok()) return;
    if (auto value = codec.Parse(argument->second); value.ok()) {
      field = *std::move(value);
    } else {
      status = InParameter(declared.name, value.status());
    }
  });
  return status;
}

// Likewise, but checks the names too, and fills in a missing goal. Validate comes next.
template <typename P>
absl::Status SetParameters(const Arguments& arguments, P& puzzle,
                           Purpose purpose = Purpose::kSolve) {
  absl::Status status = CheckNames(arguments, ParametersOf<P>(), purpose);
  if (status.ok()) status = AssignParameters(arguments, puzzle);
  ForEachParameter(puzzle, [&](Declaration declared, auto& field, const auto& /*codec*/) {
    if (declared.stand_in == nullptr || arguments.contains(declared.name)) return;
    field = *static_cast<const std::decay_t<decltype(field)>*>(declared.stand_in);
  });
  return status;
}

// Every parameter's value.
template <typename P>
Arguments ArgumentsOf(P& puzzle) {
  Arguments arguments;
  ForEachParameter(puzzle, [&](Declaration declared, const auto& field, const auto& codec) {
    arguments.emplace(declared.name, codec.Text(field));
  });
  return arguments;
}

// The instance that `arguments` describe, ready to search.
template <typename P>
absl::StatusOr<P> MakePuzzle(const Arguments& arguments, Purpose purpose = Purpose::kSolve) {
  P puzzle{};
  absl::Status status = SetParameters(arguments, puzzle, purpose);
  if (status.ok()) status = Validate(puzzle);
  if (!status.ok()) return absl::InvalidArgumentError(status.message());
  return puzzle;
}

}  // namespace puzzled::internal
