// Sequences of turns, as cubers write them.

#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace puzzled {

struct Turn {
  std::string name;
  int64_t amount = 1;  // Negative for the inverse.
};

// The most turns that a sequence may stand for, and the largest amount.
inline constexpr int64_t kMaxTurns = 100'000;

// Where two turns need no blank between them.
enum class Joining {
  kAnywhere,  // As in `RUF`, since no row of a cube's faces is the name of anything else.
  kAfterMark  // Only after a prime or an amount, since `UR` might be a turn that the puzzle lacks.
};

// Reads turns such as `R`, `U'`, `F2` and `R'2`, with blanks or commas between them, or joined. It
// spells out repeats `(R U)2`, commutators `[R, U]` and conjugates `[F: R]`, and passes over
// comments from `//` to the end of the line. A name is the longest text for which `is_name` holds.
//
// What people write with two meanings is refused: `(R U)x2`, `[r]`, and letters that are joined
// among turns that are not, as in `UF UR`. An error quotes the fault; for an unknown name, it ends
// with `expected`, which describes the names.
absl::StatusOr<std::vector<Turn>> ParseTurns(absl::string_view text,
                                             absl::FunctionRef<bool(absl::string_view)> is_name,
                                             absl::string_view expected,
                                             Joining joining = Joining::kAnywhere);

}  // namespace puzzled
