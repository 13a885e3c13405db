// States as bytes, which are equal exactly when Python finds the states equal. The engine keeps
// only those, and so needs neither Python's memory nor its lock to store and compare them.

#pragma once

#include <memory>

#include "absl/strings/string_view.h"
#include "plugins/python/byte_buffer.h"
#include "plugins/python/interpreter.h"

namespace puzzled::python {

// For the states of one instance. Its members need the GIL.
class StateCodec {
 public:
  virtual ~StateCodec() = default;

  // Raises a TypeError that says why, if it is no state.
  virtual void Append(py::handle state, ByteBuffer& bytes) = 0;

  virtual py::object Read(absl::string_view bytes) const = 0;
};

// For ints, strs, bytes, bools, None, and tuples and frozensets of those.
std::unique_ptr<StateCodec> MakeAnyStateCodec();

// For a tuple of ints, or a str. Its bytes are an array of int32_t.
std::unique_ptr<StateCodec> MakeLabelRowCodec();

}  // namespace puzzled::python
