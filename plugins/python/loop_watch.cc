#include "plugins/python/loop_watch.h"

#include <chrono>
#include <ctime>
#include <thread>

namespace puzzled::python {

void WatchForLoops(py::object show) {
  // In processor time, so that a busy machine does not look like a loop.
  constexpr std::clock_t kLongCall = CLOCKS_PER_SEC / 3;
  std::thread([show = show.release()] {
    uint64_t called = rules_called;
    std::clock_t since = std::clock();
    while (true) {
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
      if (called != rules_called) {
        called = rules_called;
        since = std::clock();
      }
      if (std::clock() - since < kLongCall) continue;
      since = std::clock();
      const py::gil_scoped_acquire gil;
      const auto shown = py::reinterpret_steal<py::object>(PyObject_CallNoArgs(show.ptr()));
      PyErr_Clear();
      if (shown.ptr() != Py_False) return;
    }
  }).detach();
}

}  // namespace puzzled::python
