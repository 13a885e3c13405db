// The plugin that serves a file NAME.puzzle.py. See common/script_host.h.

#include <cerrno>
#include <memory>
#include <string>

#include "plugins/python/solvers.h"
#include "puzzled/abi.h"

namespace puzzled::python {
namespace {

using Loaded = absl::StatusOr<std::unique_ptr<Script>>;

// Never destroyed, since that would need the GIL.
const Loaded& LoadOnce() {
  static const auto* const kLoaded = new Loaded(Script::Load());
  return *kLoaded;
}

internal::Solver MakeSolver(const Description& script) {
  internal::Solver solver = script.permutes ? LabelRowSolver() : AnyStateSolver();
  solver.name = script.name.c_str();
  solver.summary = script.summary.c_str();
  solver.example = script.example.c_str();
  if (!script.has_randomize) solver.randomize = nullptr;
  std::erase_if(solver.abilities, [&](absl::string_view ability) {
    return (ability == "costs" && !script.has_costs) ||
           (ability == "pictures" && !script.has_draw) ||
           (ability == "randomize" && !script.has_randomize);
  });
  return solver;
}

const internal::Solver& TheSolver() {
  static const internal::Solver kSolver = MakeSolver(TheScript().description());
  return kSolver;
}

// A call that is granted one thread. More would only take turns at Python's lock, which is slower.
class OneThreadCall : public puzzled_call {
 public:
  explicit OneThreadCall(const puzzled_call& whole) : puzzled_call(whole), whole_(whole) {
    read = Forward<&puzzled_call::read>;
    write = Forward<&puzzled_call::write>;
    is_cancelled = Forward<&puzzled_call::is_cancelled>;
    set_error = Forward<&puzzled_call::set_error>;
    begin_work = Forward<&puzzled_call::begin_work>;
    threads = [](const puzzled_call* /*call*/) -> uint32_t { return 1; };
  }

 private:
  template <auto kCallback, typename Result, typename... Arguments>
  static Result Forward(const puzzled_call* call, Arguments... arguments) {
    const puzzled_call& whole = static_cast<const OneThreadCall*>(call)->whole_;
    return (whole.*kCallback)(&whole, arguments...);
  }

  const puzzled_call& whole_;
};

int32_t Serve(const puzzled_call* call) {
  if (!LoadOnce().ok()) {
    const absl::string_view mistake = LoadOnce().status().message();
    call->set_error(call, mistake.data(), mistake.size());
    return PUZZLED_INVALID_ARGUMENT;
  }
  const Description& script = TheScript().description();
  const bool searches_without_python = script.permutes && !script.has_lower_bound;
  if (searches_without_python) return internal::Serve(TheSolver, *call);
  return internal::Serve(TheSolver, OneThreadCall(*call));
}

}  // namespace

const Script& TheScript() { return **LoadOnce(); }

}  // namespace puzzled::python

extern "C" const puzzled_plugin* puzzled_plugin_entry() {
  static const puzzled_plugin kPlugin = {sizeof(puzzled_plugin), PUZZLED_ABI_VERSION,
                                         puzzled::python::Serve};
  puzzled::python::LoadOnce();  // Now, so that no call is charged for it.
  errno = 0;  // Python looks for files that the sandbox hides, and that is no refusal to report.
  return &kPlugin;
}
