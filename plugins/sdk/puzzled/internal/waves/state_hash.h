#pragma once

#include <cstdint>
#include <type_traits>

#include "absl/hash/hash.h"
#include "absl/strings/string_view.h"
#include "puzzled/rules.h"

namespace puzzled::internal {

// May differ from process to process, so no order may depend on it.
template <Hashable T>
uint64_t HashState(const T& state) {
  if constexpr (std::is_integral_v<T> && sizeof(T) <= sizeof(uint64_t)) {
    // The commonest kind of state, and worth its own two multiplications.
    const uint64_t mixed = static_cast<uint64_t>(state) * 0x9E37'79B9'7F4A'7C15;
    return (mixed ^ mixed >> 32) * 0xD6E8'FEB8'6659'FD93;
  } else if constexpr (std::is_default_constructible_v<absl::Hash<T>>) {
    return absl::Hash<T>()(state);
  } else {
    return absl::Hash<absl::string_view>()({reinterpret_cast<const char*>(&state), sizeof state});
  }
}

}  // namespace puzzled::internal
