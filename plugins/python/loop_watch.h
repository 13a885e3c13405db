// Shows an author where a rule is stuck. A limit ends such a call by killing the worker, which
// leaves no traceback.

#pragma once

#include <atomic>
#include <cstdint>

#include "plugins/python/interpreter.h"

namespace puzzled::python {

// Add to it, with the GIL, as each call of a rule begins.
inline std::atomic<uint64_t> rules_called = 0;

// Starts a thread that calls `show` whenever the process has worked for a while with no further
// call of a rule, until that returns True.
void WatchForLoops(py::object show);

}  // namespace puzzled::python
