// The forms in which a list of words is written.

#pragma once

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"

namespace puzzled::ladder {

// Visits each entry of a JSON list, of a Hunspell dictionary without its flags, of a table's column
// `word`, or of a plain list with blanks or commas between its entries. It throws a Fault.
void ReadEntries(absl::string_view text, absl::FunctionRef<void(absl::string_view entry)> visit);

}  // namespace puzzled::ladder
