// Command-line options for sizes, times and counts.

#pragma once

#include <CLI/CLI.hpp>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "common/text.h"
#include "common/units.h"

namespace puzzled {

// `parse` turns the text into an absl::StatusOr of the value.
template <typename T>
CLI::Option* AddParsedOption(CLI::App& app, const std::string& name, T& value, auto parse,
                             const std::string& help) {
  const auto set = [name, &value, parse](const std::string& text) {
    const auto parsed = parse(text);
    if (!parsed.ok()) throw CLI::ValidationError(name, std::string(parsed.status().message()));
    value = *parsed;
  };
  return app.add_option_function<std::string>(name, set, help);
}

// A value that is not zero is shown as the default.
inline CLI::Option* AddDurationOption(CLI::App& app, const std::string& name, Duration& value,
                                      const std::string& help) {
  return AddParsedOption(app, name, value, ParseDuration, help)
      ->type_name("TIME")
      ->default_str(value == Duration() ? "" : FormatDuration(value));
}

inline CLI::Option* AddSizeOption(CLI::App& app, const std::string& name, uint64_t& value,
                                  const std::string& help) {
  return AddParsedOption(app, name, value, ParseSize, help)
      ->type_name("SIZE")
      ->default_str(value == 0 ? "" : FormatSize(value));
}

// CLI11's own conversion would read 010 as eight, and -1 as a huge number.
template <typename T>
auto CountParser(int least) {
  return [least](const std::string& text) -> absl::StatusOr<T> {
    T count = 0;
    if (absl::SimpleAtoi(text, &count) && std::cmp_greater_equal(count, least)) return count;
    return absl::InvalidArgumentError(absl::StrCat(Quoted(text), " is not a whole number from ",
                                                   least, " to ", std::numeric_limits<T>::max()));
  };
}

template <typename T>
CLI::Option* AddCountOption(CLI::App& app, const std::string& name, T& value, int least,
                            const std::string& help) {
  return AddParsedOption(app, name, value, CountParser<T>(least), help)
      ->type_name("N")
      ->default_str(value == 0 ? "" : std::to_string(value));
}

template <typename T>
CLI::Option* AddCountOption(CLI::App& app, const std::string& name, std::optional<T>& value,
                            int least, const std::string& help) {
  return AddParsedOption(app, name, value, CountParser<T>(least), help)->type_name("N");
}

}  // namespace puzzled
