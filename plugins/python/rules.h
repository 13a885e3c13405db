// Calls the members of the author's class, and checks what they give. Both functions need the GIL.

#pragma once

#include <memory>

#include "plugins/python/interpreter.h"
#include "plugins/python/script.h"

namespace puzzled::python {

// `instance` is a prepared Instance of puzzled/_host.py.
std::shared_ptr<const Rules> MakeRules(py::handle instance, const Description& description);

// Prints the traceback of an error that came from `member`, and throws its summary. `states` has
// the member's argument, if any. If the error is about what a generator has yielded, `moves` is
// that generator.
[[noreturn]] void ThrowMistake(py::handle instance, const char* member,
                               const py::error_already_set& error,
                               const py::tuple& states = py::tuple(),
                               py::handle moves = py::none());

}  // namespace puzzled::python
