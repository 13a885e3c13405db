// A puzzle's inputs. It declares each once, and the SDK parses, checks and describes them:
//
//   void Parameters(auto declare) {
//     declare.Required("from", from, Bounds{0, 100}, "where to start");
//     declare("metric", metric, OneOf{"half", "quarter"}, "what counts as one move");
//     declare("blocked", blocked, "squares to keep off");
//   }
//
// `declare.Goal("to", to, from, ...)` is as Required, except that `explore` does without it, and
// lets the earlier field `from` stand in. Where there is one goal, such a parameter must take a
// state's text. After `declare.ByName(...)`, that parameter and all later ones are given as
// `name=value` alone, so that a stray word cannot land in them. A parameter that is not required
// defaults to its field's initial value. A field can be:
//
//   an integer               within Bounds, if given
//   a std::string            a word, or with OneOf a choice
//   an enum or a bool        a choice: OneOf names the values 0, 1, ...
//   a type of your own       see CustomValue; Square is one
//   a std::vector of these   a list, with spaces or commas between its items
//   a Shared of any of them  the same, for a large value

#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace puzzled {

// Both ends included.
struct Bounds {
  int64_t min = std::numeric_limits<int64_t>::min();
  int64_t max = std::numeric_limits<int64_t>::max();
};

template <size_t N>
struct OneOf {
  std::array<const char*, N> words;
};
template <typename... Words>
OneOf(Words...) -> OneOf<sizeof...(Words)>;

// Parse's message should quote the text and say what was expected. Law: Parse(v.Text()) == v.
// The client turns tabs into blanks, unless the type has `static constexpr bool kKeepsTabs = true`.
template <typename T>
concept CustomValue = requires(const T& value, absl::string_view text) {
  { T::kTypeName } -> std::convertible_to<const char*>;
  { T::Parse(text) } -> std::same_as<absl::StatusOr<T>>;
  { value.Text() } -> std::convertible_to<std::string>;
};

// A large value, such as a dictionary, that all the copies of an instance share. It is parsed once,
// however many cases, levels or hinted moves use it, and it cannot change. To prepare it once too,
// make T a CustomValue whose Parse does the work.
template <typename T>
class Shared {
 public:
  Shared() = default;
  explicit Shared(T value) : value_(std::make_shared<const T>(std::move(value))) {}

  const T& operator*() const { return value_ != nullptr ? *value_ : Empty(); }
  const T* operator->() const { return &**this; }

  // Whether they are copies of one value.
  bool operator==(const Shared&) const = default;

 private:
  static const T& Empty() {
    static const T kEmpty{};
    return kEmpty;
  }

  std::shared_ptr<const T> value_;
};

// An error for Prepare or Parse to return. The pieces are those of absl::StrCat.
absl::Status Invalid(const auto&... pieces) {
  return absl::InvalidArgumentError(absl::StrCat(pieces...));
}

}  // namespace puzzled
