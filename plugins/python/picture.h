#pragma once

#include "plugins/python/interpreter.h"
#include "puzzled/picture.h"

namespace puzzled::python {

// Of a puzzled.Picture. Raises a TypeError for anything else. It needs the GIL.
Picture ToPicture(py::handle given);

}  // namespace puzzled::python
