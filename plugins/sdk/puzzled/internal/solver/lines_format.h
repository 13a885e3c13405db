// The parts of the format `lines` that are the same for every puzzle.

#pragma once

#include "puzzled/internal/solver/solver.h"

namespace puzzled::internal {

// Sets the fields of `instance` from the next line, which has arguments as `puzzle solve` takes
// them. False if only comments were left.
bool ReadLine(Reader& reader, const Held& held, Instance& instance);

FormatInfo LinesFormat(decltype(FormatInfo::read) read);

}  // namespace puzzled::internal
