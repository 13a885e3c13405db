// The states of a puzzle with the tag Permutes, and the permutations that rearrange them.

#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>

#include "absl/container/inlined_vector.h"

namespace puzzled::internal {

// The label in each place.
using Labels = absl::InlinedVector<uint8_t, 56>;
using LabelSpan = std::span<const uint8_t>;

// For each place, the place that its label comes from.
using Permutation = Labels;

// A puzzle with more is searched as if it had no tag.
inline constexpr size_t kMaxPlaces = 240;

inline Permutation Identity(size_t size) {
  Permutation identity(size);
  std::iota(identity.begin(), identity.end(), 0);
  return identity;
}

// With a permutation as `labels`, it gives the one that does the first and then the second.
inline Labels Apply(LabelSpan labels, LabelSpan permutation) {
  Labels result(permutation.size());
  uint8_t* const out = result.data();
  for (size_t place = 0; place < permutation.size(); ++place) {
    out[place] = labels[permutation[place]];
  }
  return result;
}

inline Permutation Inverse(LabelSpan permutation) {
  Permutation inverse(permutation.size());
  uint8_t* const out = inverse.data();
  for (size_t place = 0; place < permutation.size(); ++place) out[permutation[place]] = place;
  return inverse;
}

}  // namespace puzzled::internal
