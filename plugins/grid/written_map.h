// The parameter `map`. What its characters mean depends on the parameter `wall`.

#pragma once

#include <optional>
#include <string>

#include "plugins/grid/map.h"
#include "plugins/reading/memo.h"
#include "puzzled/parameters.h"

namespace puzzled::grid {

class WrittenMap {
 public:
  static constexpr char kTypeName[] = "map";
  static constexpr bool kKeepsTabs = true;

  WrittenMap() = default;

  // For a map that was not written by the user, and so has no use for `wall`.
  explicit WrittenMap(Map map) : made_(Shared(std::move(map))) {}

  static absl::StatusOr<WrittenMap> Parse(absl::string_view text);

  // On one line.
  std::string Text() const;

  // `wall` has the characters that are walls, or is empty for the usual ones. An error begins with
  // the parameter that is at fault.
  absl::StatusOr<Shared<Map>> Read(const std::string& wall) const;

 private:
  std::string text_;
  std::optional<Shared<Map>> made_;
  reading::Memo<std::string, absl::StatusOr<Shared<Map>>> read_;
};

}  // namespace puzzled::grid
