// States as a fixed number of words, which are equal exactly when the states are.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "puzzled/rules.h"

namespace puzzled::internal {

// A type whose == compares all its bytes. rules.h promises that of a struct that has no hash.
template <typename T>
inline constexpr bool kComparesAsBytes = std::is_integral_v<T> || std::is_enum_v<T> ||
                                         (std::has_unique_object_representations_v<T> &&
                                          !std::is_default_constructible_v<absl::Hash<T>>);
template <typename T, size_t N>
inline constexpr bool kComparesAsBytes<std::array<T, N>> = kComparesAsBytes<T>;

// A pair or a tuple of those, which may have padding.
template <typename T>
inline constexpr bool kIsPlainTuple = false;
template <typename... Parts>
// NOLINTNEXTLINE(misc-redundant-expression): two parts may have one type.
inline constexpr bool kIsPlainTuple<std::tuple<Parts...>> = (kComparesAsBytes<Parts> && ...);
template <typename A, typename B>
inline constexpr bool kIsPlainTuple<std::pair<A, B>> = kIsPlainTuple<std::tuple<A, B>>;

template <typename T>
inline constexpr bool kIsIntegerSequence = std::is_same_v<T, std::string>;
template <typename T>
inline constexpr bool kIsIntegerSequence<std::vector<T>> = std::is_integral_v<T>;

template <typename T>
concept Packable = kComparesAsBytes<T> || kIsPlainTuple<T> || kIsIntegerSequence<T>;

// For a state of one size. Pack returns whether the state fits, which here it always does.
template <Packable State>
class Packing {
 public:
  explicit Packing(const State& /*sample*/) {}

  static constexpr size_t words() { return (sizeof(State) + 7) / 8; }

  static bool Pack(const State& state, uint64_t* record) {
    std::fill_n(record, words(), 0);
    ForEachPart(state, [&](const auto& part, size_t offset) {
      std::memcpy(reinterpret_cast<char*>(record) + offset, &part, sizeof part);
    });
    return true;
  }

  static void Unpack(const uint64_t* record, State& state) {
    ForEachPart(state, [&](auto& part, size_t offset) {
      std::memcpy(static_cast<void*>(&part), reinterpret_cast<const char*>(record) + offset,
                  sizeof part);
    });
  }

 private:
  static void ForEachPart(auto& state, auto visit) {
    size_t offset = 0;
    const auto visit_next = [&](auto& part) {
      visit(part, offset);
      offset += sizeof part;
    };
    if constexpr (kIsPlainTuple<State>) {
      std::apply([&](auto&... parts) { (visit_next(parts), ...); }, state);
    } else {
      visit_next(state);
    }
  }
};

// For a string or a vector: its length in two bytes, and then its items, in one byte each for as
// long as they all fit in one.
template <Packable State>
  requires kIsIntegerSequence<State>
class Packing<State> {
 public:
  explicit Packing(const State& sample) { Widen(sample); }

  size_t words() const { return words_; }

  // Makes room for a state that did not fit. False if it cannot.
  bool Widen(const State& state) {
    if (!std::ranges::all_of(state, FitsInAByte)) item_size_ = sizeof(Item);
    const size_t needed = (kHeader + state.size() * item_size_ + 7) / 8;
    if (needed > words_) words_ = std::min(needed + needed / 4, kMaxWords);
    return needed <= words_;
  }

  bool Pack(const State& state, uint64_t* record) const {
    if (kHeader + state.size() * item_size_ > 8 * words_) return false;
    std::fill_n(record, words_, 0);
    const auto length = static_cast<uint16_t>(state.size());
    std::memcpy(record, &length, kHeader);
    unsigned char* out = reinterpret_cast<unsigned char*>(record) + kHeader;
    bool fits = true;
    if (item_size_ == 1) {
      for (const Item item : state) {
        *out = static_cast<unsigned char>(item);
        ++out;
        fits &= FitsInAByte(item);
      }
      return fits;
    }
    for (const Item item : state) {
      std::memcpy(out, &item, sizeof item);
      out += sizeof item;
    }
    return true;
  }

  void Unpack(const uint64_t* record, State& state) const {
    uint16_t length = 0;
    std::memcpy(&length, record, kHeader);
    state.resize(length);
    const char* const items = reinterpret_cast<const char*>(record) + kHeader;
    for (size_t index = 0; index < length; ++index) {
      Item item = FromByte(items[index]);
      if (item_size_ > 1) std::memcpy(&item, items + index * sizeof item, sizeof item);
      state[index] = item;
    }
  }

 private:
  using Item = typename State::value_type;
  using Byte = std::conditional_t<std::is_signed_v<Item>, int8_t, uint8_t>;

  static constexpr size_t kHeader = sizeof(uint16_t);
  static constexpr size_t kMaxWords = 256;

  static Item FromByte(char byte) { return static_cast<Item>(+static_cast<Byte>(byte)); }
  static bool FitsInAByte(Item item) { return FromByte(static_cast<char>(item)) == item; }

  size_t item_size_ = 1;
  size_t words_ = 1;
};

}  // namespace puzzled::internal
