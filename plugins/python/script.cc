#include "plugins/python/script.h"

#include <pybind11/stl.h>

#include <cstdlib>
#include <utility>

#include "common/script_host.h"
#include "common/status_macros.h"
#include "plugins/python/interpreter.h"
#include "plugins/python/loop_watch.h"
#include "plugins/python/rules.h"

namespace puzzled::python {
namespace {

template <typename T>
py::object ToPython(const T& value) {
  return py::cast(value);
}

template <typename T>
py::object ToPython(const Shared<T>& value) {
  return py::cast(*value);
}

py::list ToPython(const std::vector<Value>& values) {
  py::list list;
  for (const Value& value : values) {
    list.append(std::visit([](const auto& typed) { return ToPython(typed); }, value));
  }
  return list;
}

template <typename T>
void FromPython(py::handle object, T& value) {
  value = object.cast<T>();
}

template <typename T>
void FromPython(py::handle object, Shared<T>& value) {
  value = Shared<T>(object.cast<T>());
}

// The value keeps its type, which the package has checked the object against.
void Assign(py::handle object, Value& value) {
  std::visit([&](auto& typed) { FromPython(object, typed); }, value);
}

Value EmptyValueOf(py::handle parameter) {
  const py::object item = parameter.attr("item");
  const bool is_list = parameter.attr("is_list").cast<bool>();
  if (item.is(py::type::of(py::int_()))) return is_list ? Value(List<int64_t>()) : int64_t{0};
  if (item.is(py::type::of(py::bool_()))) return is_list ? Value(List<bool>()) : false;
  return is_list ? Value(List<std::string>()) : Shared<std::string>();
}

void AddParameter(py::handle parameter, Description& description) {
  const py::object bounds = parameter.attr("bounds");
  const py::object default_value = parameter.attr("default");
  description.parameters.push_back(
      {.name = parameter.attr("name").cast<std::string>(),
       .help = parameter.attr("help").cast<std::string>(),
       .bounds = {bounds.attr("min").cast<int64_t>(), bounds.attr("max").cast<int64_t>()},
       .is_required = default_value.is_none()});
  Value& value = description.defaults.emplace_back(EmptyValueOf(parameter));
  if (!default_value.is_none()) Assign(default_value, value);
}

Description Describe(py::handle script, const char* name) {
  const py::object declared = script.attr("declared");
  const py::object members = script.attr("members");
  Description description = {.name = name,
                             .summary = script.attr("summary").cast<std::string>(),
                             .example = script.attr("example").cast<std::string>(),
                             .parameters = {},
                             .defaults = {},
                             .is_reversible = declared.attr("reversible").cast<bool>(),
                             .has_costs = declared.attr("costs").cast<bool>(),
                             .permutes = declared.attr("permutes").cast<bool>(),
                             .watched = declared.attr("watched").cast<std::vector<int64_t>>(),
                             .has_goal = members.contains("goal"),
                             .has_lower_bound = members.contains("lower_bound"),
                             .has_guess = members.contains("guess"),
                             .has_canonical = members.contains("canonical"),
                             .has_draw = members.contains("draw"),
                             .has_randomize = members.contains("randomize")};
  for (const py::handle parameter : declared.attr("parameters")) {
    AddParameter(parameter, description);
  }
  return description;
}

// Wraps the Script of puzzled/_host.py. It is never destroyed, so it needs no GIL for that.
class LoadedScript final : public Script {
 public:
  LoadedScript(py::object script, const char* name)
      : script_(std::move(script)), description_(Describe(script_, name)) {}

  const Description& description() const override { return description_; }

  absl::StatusOr<std::shared_ptr<const Rules>> Prepare(
      const std::vector<Value>& values) const override {
    const py::gil_scoped_acquire gil;
    const py::object instance = script_.attr("instance")(ToPython(values));
    const py::object refusal = Call(instance, "prepare");
    if (!refusal.is_none()) return Invalid(refusal.cast<std::string>());
    return MakeRules(instance, description_);
  }

  void Randomize(Dice& dice, std::vector<Value>& values) const override {
    const py::gil_scoped_acquire gil;
    py::list free;
    for (const Value& value : values) {
      free.append(std::visit([&](const auto& typed) { return dice.IsFree(typed); }, value));
    }
    const py::cpp_function between(
        [&dice](int64_t min, int64_t max) { return dice.Between(min, max); });
    const py::object instance = script_.attr("instance")(ToPython(values));
    const py::list rolled = Call(instance, "randomize", between, free, dice.KeepsSize());
    for (size_t index = 0; index < values.size(); ++index) {
      if (free[index].cast<bool>()) Assign(rolled[index], values[index]);
    }
  }

 private:
  static py::object Call(py::handle instance, const char* member, const auto&... arguments) {
    try {
      return instance.attr(member)(arguments...);
    } catch (const py::error_already_set& error) {
      ThrowMistake(instance, member, error);
    }
  }

  const py::object script_;
  const Description description_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Script>> Script::Load() {
  const char* const name = std::getenv(kScriptNameVariable);
  const char* const path = std::getenv(kScriptPathVariable);
  if (name == nullptr || path == nullptr) {
    return Invalid("this library runs the rules in a file NAME.puzzle.py, and has none of its own");
  }
  RETURN_IF_ERROR(StartInterpreter());
  const py::gil_scoped_acquire gil;
  try {
    const py::object load = py::module_::import("puzzled._host").attr("load");
    py::object script = load(kScriptDescriptor, py::bytes(path));
    if (py::isinstance<py::str>(script)) return Invalid(script.cast<std::string>());
    WatchForLoops(script.attr("show_slow_rule"));
    return std::make_unique<LoadedScript>(std::move(script), name);
  } catch (const std::exception& error) {
    return Invalid(error.what());
  }
}

}  // namespace puzzled::python
