#include "plugins/python/interpreter.h"

#include <dlfcn.h>

#include <filesystem>

#include "absl/cleanup/cleanup.h"

namespace puzzled::python {
namespace {

// The worker keeps a plugin's libraries to itself, but Python's extension modules expect to find
// the interpreter's symbols.
void ShareInterpreterSymbols() {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&Py_InitializeFromConfig), &library);
  dlopen(library.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL);
}

// Rules may take their moves from a set, so no hash may differ between runs. Before Python 3.12,
// that of None is its address.
void FixHashes(PyConfig& config) {
  config.use_hash_seed = 1;
  config.hash_seed = 0;
#if PY_VERSION_HEX < 0x030C0000
  Py_TYPE(Py_None)->tp_hash = [](PyObject* /*none*/) -> Py_hash_t { return 0xFCA8'6420; };
  Py_TYPE(Py_None)->tp_richcompare = PyBaseObject_Type.tp_richcompare;
#endif
}

PyStatus Initialize() {
  PyPreConfig locale;
  PyPreConfig_InitIsolatedConfig(&locale);
  locale.utf8_mode = 1;
  const PyStatus status = Py_PreInitialize(&locale);
  if (PyStatus_Exception(status) != 0) return status;

  PyConfig config;
  PyConfig_InitIsolatedConfig(&config);
  const absl::Cleanup clear = [&] { PyConfig_Clear(&config); };
  FixHashes(config);
  config.buffered_stdio = 0;  // So that a killed worker loses nothing that it printed.
  config.write_bytecode = 0;
  PyConfig_SetBytesString(&config, &config.executable, PUZZLED_PYTHON_PREFIX "/bin/python3");
  PyConfig_SetBytesString(&config, &config.home, PUZZLED_PYTHON_PREFIX);
  return Py_InitializeFromConfig(&config);
}

}  // namespace

absl::Status StartInterpreter() {
  ShareInterpreterSymbols();
  const PyStatus status = Initialize();
  if (PyStatus_Exception(status) != 0) {
    return absl::InternalError(
        absl::StrCat("Python cannot start: ", absl::NullSafeStringView(status.err_msg)));
  }
  {
    // The package lies beside the worker.
    const std::string folder =
        std::filesystem::read_symlink("/proc/self/exe").parent_path() / "python";
    const py::object path = py::module_::import("sys").attr("path");
    path.attr("insert")(0, Own(PyUnicode_DecodeFSDefault(folder.c_str())));
  }
  PyEval_SaveThread();
  return absl::OkStatus();
}

void RaiseTypeError(const std::string& message) {
  PyErr_SetString(PyExc_TypeError, message.c_str());
  throw py::error_already_set();
}

std::string Shown(py::handle value) {
  return py::module_::import("puzzled._mistakes").attr("shown")(value).cast<std::string>();
}

}  // namespace puzzled::python
