#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace puzzled {

// A square of a board, counted from 1. As a parameter it is written `e2` or `5,2`.
struct Square {
  static constexpr char kTypeName[] = "square";

  int64_t x = 1;  // The column.
  int64_t y = 1;  // The row.

  static absl::StatusOr<Square> Parse(absl::string_view text);

  // "e2", or as Numbers() beyond z26.
  std::string Text() const;

  // "5,2".
  std::string Numbers() const;

  // The column's letter. Requires x <= 26.
  char Letter() const { return static_cast<char>('a' + x - 1); }

  friend auto operator<=>(const Square&, const Square&) = default;

  template <typename H>
  friend H AbslHashValue(H hash, const Square& square) {
    return H::combine(std::move(hash), square.x, square.y);
  }
};

}  // namespace puzzled
