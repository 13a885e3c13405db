// Parameter values to and from text.

#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "puzzled/internal/rules/arguments.h"
#include "puzzled/parameters.h"

namespace puzzled::internal {

absl::StatusOr<int64_t> ParseInteger(absl::string_view text);
absl::StatusOr<size_t> ParseChoice(absl::string_view text, std::span<const char* const> words);
std::vector<absl::string_view> SplitList(absl::string_view text);

// The items of a list that may also have commas, semicolons, quotes and brackets between them. An
// item that has such a mark itself, as the square `5,2` does, is kept whole.
std::vector<absl::string_view> SplitList(absl::string_view text,
                                         absl::FunctionRef<bool(absl::string_view)> is_item);

absl::Status OutOfBounds(int64_t value, Bounds bounds);

template <std::integral T>
constexpr Bounds Narrowed(Bounds bounds) {
  using Limits = std::numeric_limits<T>;
  if (std::cmp_less(bounds.min, +Limits::min())) bounds.min = Limits::min();
  if (std::cmp_greater(bounds.max, +Limits::max())) bounds.max = Limits::max();
  return bounds;
}

// A codec ties a field's type and its rule to text.
template <typename T, typename Rule>
struct Codec {
  static_assert(
      !std::same_as<T, T>,
      "a parameter is an integer (with Bounds), a string, an enum or bool (with OneOf), a "
      "CustomValue, or a vector or a Shared of one of those");
};

struct NoRule {};

template <typename T, typename Rule>
  requires std::integral<T> && (!std::same_as<T, bool>) &&
           (std::same_as<Rule, Bounds> || std::same_as<Rule, NoRule>)
struct Codec<T, Rule> {
  explicit Codec(NoRule /*rule*/) {}
  explicit Codec(Bounds rule) : bounds(Narrowed<T>(rule)) {}

  void Describe(ParameterInfo& info) const {
    info.type = "integer";
    info.bounds = bounds;
  }
  std::string Text(T value) const { return std::to_string(value); }
  absl::Status Check(int64_t value) const {
    if (value >= bounds.min && value <= bounds.max) [[likely]] {
      return absl::OkStatus();
    }
    return OutOfBounds(value, bounds);
  }
  absl::StatusOr<T> Parse(absl::string_view text) const {
    const absl::StatusOr<int64_t> value = ParseInteger(text);
    if (!value.ok()) return value.status();
    if (absl::Status checked = Check(*value); !checked.ok()) return checked;
    return static_cast<T>(*value);
  }

  Bounds bounds = Narrowed<T>({});
};

template <>
struct Codec<std::string, NoRule> {
  explicit Codec(NoRule /*rule*/) {}
  static void Describe(ParameterInfo& info) { info.type = "word"; }
  static std::string Text(const std::string& value) { return value; }
  static absl::StatusOr<std::string> Parse(absl::string_view text) { return std::string(text); }
};

template <typename T, size_t N>
  requires std::is_enum_v<T> || std::same_as<T, bool> || std::same_as<T, std::string>
struct Codec<T, OneOf<N>> {
  explicit Codec(const OneOf<N>& rule) : words(rule.words) {}

  void Describe(ParameterInfo& info) const {
    info.type = "choice";
    info.choices.assign(words.begin(), words.end());
  }
  std::string Text(const T& value) const {
    if constexpr (std::same_as<T, std::string>) {
      return value;
    } else {
      return words.at(static_cast<size_t>(value));
    }
  }
  absl::StatusOr<T> Parse(absl::string_view text) const {
    const absl::StatusOr<size_t> index = ParseChoice(text, words);
    if (!index.ok()) return index.status();
    if constexpr (std::same_as<T, std::string>) {
      return T(words[*index]);
    } else {
      return static_cast<T>(*index);
    }
  }

  std::array<const char*, N> words;
};

template <CustomValue T>
struct Codec<T, NoRule> {
  explicit Codec(NoRule /*rule*/) {}
  static void Describe(ParameterInfo& info) {
    info.type = T::kTypeName;
    info.keeps_tabs = requires { requires T::kKeepsTabs; };
  }
  static std::string Text(const T& value) { return value.Text(); }
  static absl::StatusOr<T> Parse(absl::string_view text) { return T::Parse(text); }
};

template <typename T, typename Rule>
struct Codec<std::vector<T>, Rule> {
  explicit Codec(const Rule& rule) : item(rule) {}

  void Describe(ParameterInfo& info) const {
    item.Describe(info);
    info.list = true;
  }
  std::string Text(const std::vector<T>& values) const {
    std::string text;
    for (const T& value : values) text += (text.empty() ? "" : " ") + item.Text(value);
    return text;
  }
  absl::Status Check(const std::vector<T>& values) const
    requires requires(Codec<T, Rule> codec, T value) { codec.Check(value); }
  {
    absl::Status status;
    for (const T& value : values) status.Update(item.Check(value));
    return status;
  }
  absl::StatusOr<std::vector<T>> Parse(absl::string_view text) const {
    std::vector<T> values;
    const auto is_item = [&](absl::string_view word) { return item.Parse(word).ok(); };
    for (const absl::string_view word : SplitList(text, is_item)) {
      absl::StatusOr<T> value = item.Parse(word);
      if (!value.ok()) return value.status();
      values.push_back(*std::move(value));
    }
    return values;
  }

  Codec<T, Rule> item;
};

// It has no Check: the value was checked when it was parsed, and it cannot change.
template <typename T, typename Rule>
struct Codec<Shared<T>, Rule> {
  explicit Codec(const Rule& rule) : inner(rule) {}

  void Describe(ParameterInfo& info) const { inner.Describe(info); }
  std::string Text(const Shared<T>& value) const { return inner.Text(*value); }
  absl::StatusOr<Shared<T>> Parse(absl::string_view text) const {
    absl::StatusOr<T> value = inner.Parse(text);
    if (!value.ok()) return value.status();
    return Shared<T>(*std::move(value));
  }

  Codec<T, Rule> inner;
};

}  // namespace puzzled::internal
