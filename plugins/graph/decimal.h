#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace puzzled::graph {

// A cost exactly as it was written, since a double would round it.
struct Decimal {
  static constexpr int kMaxPlaces = 18;

  // Reads `4`, `4.0`, `.5` or `1e3`. Nullopt if it is negative, or needs more than 63 bits or
  // kMaxPlaces.
  static std::optional<Decimal> Parse(absl::string_view text);

  // Nullopt unless the product is whole and has at most 63 bits.
  std::optional<int64_t> Times(int64_t scale) const;

  std::string Text() const;

  int64_t digits = 1;
  int places = 0;  // How many of the digits come after the point. The last of those is not 0.
};

}  // namespace puzzled::graph
