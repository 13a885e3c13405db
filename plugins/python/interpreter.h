// The embedded CPython. Whoever holds or calls a Python object must hold its lock, the GIL.

#pragma once

#include <pybind11/pybind11.h>

#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"

namespace puzzled::python {

namespace py = pybind11;

// Call once. It leaves the GIL free, and the package `puzzled` ready to import.
absl::Status StartInterpreter();

// Raises a Python TypeError, for what the rules gave in place of what they should have.
[[noreturn]] void RaiseTypeError(const std::string& message);

// A short form of the value, for such a message.
std::string Shown(py::handle value);

// Takes over the result of a call of Python's C API, and throws if that failed.
inline py::object Own(PyObject* result) {
  if (result == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(result);
}

// The UTF-8 of a str. It lasts as long as the str does.
inline absl::string_view Utf8Of(py::handle text) {
  Py_ssize_t size = 0;
  const char* const bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (bytes == nullptr) throw py::error_already_set();
  return {bytes, static_cast<size_t>(size)};
}

}  // namespace puzzled::python
