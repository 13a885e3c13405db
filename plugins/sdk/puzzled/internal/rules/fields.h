// The fields that a puzzle declares as its parameters.

#pragma once

#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "puzzled/internal/rules/arguments.h"
#include "puzzled/internal/rules/codec.h"
#include "puzzled/rules.h"

namespace puzzled::internal {

struct Declaration {
  const char* name;
  const char* help;
  bool required;
  const void* stand_in = nullptr;  // For a goal: a field of the same type.
  bool by_name = false;
};

// What Parameters is given. It passes each one on as `visit(declaration, field, codec)`.
template <typename Visit>
class Declare {
 public:
  explicit Declare(Visit visit) : visit_(visit) {}

  template <typename T, typename Rule>
  void operator()(const char* name, T& field, const Rule& rule, const char* help) const {
    visit_(Declaration{name, help, false}, field, Codec<T, Rule>(rule));
  }
  void operator()(const char* name, auto& field, const char* help) const {
    (*this)(name, field, NoRule(), help);
  }

  template <typename T, typename Rule>
  void Required(const char* name, T& field, const Rule& rule, const char* help) const {
    visit_(Declaration{name, help, true}, field, Codec<T, Rule>(rule));
  }
  void Required(const char* name, auto& field, const char* help) const {
    Required(name, field, NoRule(), help);
  }

  template <typename T, typename Rule>
  void ByName(const char* name, T& field, const Rule& rule, const char* help) const {
    visit_(Declaration{name, help, false, nullptr, true}, field, Codec<T, Rule>(rule));
  }
  void ByName(const char* name, auto& field, const char* help) const {
    ByName(name, field, NoRule(), help);
  }

  template <typename T, typename Rule>
  void Goal(const char* name, T& field, const T& stand_in, const Rule& rule,
            const char* help) const {
    visit_(Declaration{name, help, true, &stand_in}, field, Codec<T, Rule>(rule));
  }
  template <typename T>
  void Goal(const char* name, T& field, const T& stand_in, const char* help) const {
    Goal(name, field, stand_in, NoRule(), help);
  }

 private:
  Visit visit_;
};

template <typename P>
concept HasParameters = requires(P& puzzle) { puzzle.Parameters(Declare(AnyCallback())); };

template <typename P>
void ForEachParameter(P& puzzle, auto visit) {
  if constexpr (HasParameters<P>) puzzle.Parameters(Declare(visit));
}

// Checks a puzzle whose fields have been set, and makes it ready to search.
template <typename P>
absl::Status Validate(P& puzzle) {
  absl::Status status;
  ForEachParameter(puzzle, [&](Declaration declared, const auto& field, const auto& codec) {
    if constexpr (requires { codec.Check(field); }) {
      const absl::Status checked = codec.Check(field);
      if (!checked.ok()) status.Update(InParameter(declared.name, checked));
    }
  });
  if constexpr (HasPrepare<P>) {
    if (status.ok()) return puzzle.Prepare();
  }
  return status;
}

template <typename T>
inline constexpr bool kIsShared = false;
template <typename T>
inline constexpr bool kIsShared<Shared<T>> = true;

// One parameter of one instance, whatever its type.
class Field {
 public:
  virtual void Describe(ParameterInfo& info) const = 0;
  virtual std::string Text() const = 0;
  virtual absl::Status Parse(absl::string_view text) = 0;

  // `value` points to a field of the same type.
  virtual void CopyFrom(const void* value) = 0;
  virtual bool Equals(const void* value) const = 0;

  virtual Extent extent() const = 0;

 protected:
  ~Field() = default;
};

template <typename T, typename FieldCodec>
class FieldOf final : public Field {
 public:
  FieldOf(T& value, const FieldCodec& codec) : value_(value), codec_(codec) {}

  void Describe(ParameterInfo& info) const override { codec_.Describe(info); }
  std::string Text() const override { return codec_.Text(value_); }

  absl::Status Parse(absl::string_view text) override {
    absl::StatusOr<T> parsed = codec_.Parse(text);
    if (!parsed.ok()) return parsed.status();
    value_ = *std::move(parsed);
    return absl::OkStatus();
  }

  void CopyFrom(const void* value) override { value_ = *static_cast<const T*>(value); }

  bool Equals(const void* value) const override {
    const T& other = *static_cast<const T*>(value);
    if constexpr (kIsShared<T> || std::is_scalar_v<T>) {
      if (value_ == other) return true;
    }
    return codec_.Text(value_) == codec_.Text(other);
  }

  Extent extent() const override { return {&value_, &value_ + 1}; }

 private:
  T& value_;
  const FieldCodec& codec_;
};

// All the parameters of one instance.
class Fields {
 public:
  using Visit = absl::FunctionRef<void(const Declaration& declared, Field& field)>;

  virtual void ForEach(Visit visit) = 0;

  // The parameters, with the defaults of a new instance.
  virtual const std::vector<ParameterInfo>& parameters() const = 0;

  // Sets the fields that `arguments` name, and no others.
  absl::Status Assign(const Arguments& arguments);

  // Likewise, but checks the names too, and lets its stand-in take the place of a missing goal.
  // The parameters in `held` have their values already.
  absl::Status Set(const Arguments& arguments, Purpose purpose = Purpose::kSolve,
                   const Names& held = {});

  // Where the fields with those names lie, in the order of their declarations.
  std::vector<Extent> ExtentsOf(const Names& names);

  // The value of every parameter that `except` does not name.
  Arguments Values(const Names& except = {});

 protected:
  ~Fields() = default;

  // The parameters, with the present values as their defaults.
  std::vector<ParameterInfo> Describe();
};

// It refers to the puzzle, which must outlive it.
template <typename P>
class FieldsOf final : public Fields {
 public:
  explicit FieldsOf(P& puzzle) : puzzle_(puzzle) {}

  void ForEach(Visit visit) override {
    ForEachParameter(puzzle_, [&](Declaration declared, auto& value, const auto& codec) {
      FieldOf field(value, codec);
      visit(declared, field);
    });
  }

  const std::vector<ParameterInfo>& parameters() const override {
    static const std::vector<ParameterInfo> kParameters = [] {
      P defaults{};
      return FieldsOf(defaults).Describe();
    }();
    return kParameters;
  }

 private:
  P& puzzle_;
};

}  // namespace puzzled::internal
