#pragma once

#include <cstdint>
#include <type_traits>

#include "absl/hash/hash.h"
#include "absl/strings/string_view.h"

namespace puzzled::internal {

// Equal values of such a type have equal bytes, given that its == compares every field.
template <typename T>
concept PlainBytes = std::has_unique_object_representations_v<T>;

template <typename T>
concept AbseilHashable = std::is_default_constructible_v<absl::Hash<T>>;

template <typename T>
concept Hashable = AbseilHashable<T> || PlainBytes<T>;

// May differ from process to process, so no order may depend on it.
template <Hashable T>
uint64_t HashState(const T& state) {
  if constexpr (std::is_integral_v<T> && sizeof(T) <= sizeof(uint64_t)) {
    // The commonest kind of state, and worth its own two multiplications.
    const uint64_t mixed = static_cast<uint64_t>(state) * 0x9E37'79B9'7F4A'7C15;
    return (mixed ^ mixed >> 32) * 0xD6E8'FEB8'6659'FD93;
  } else if constexpr (AbseilHashable<T>) {
    return absl::Hash<T>()(state);
  } else {
    return absl::Hash<absl::string_view>()({reinterpret_cast<const char*>(&state), sizeof state});
  }
}

}  // namespace puzzled::internal
