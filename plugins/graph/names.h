// When two names of nodes are the same.

#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"

namespace puzzled::graph {

// One spelling for names that look the same: accents are joined to their letters, and any run of
// blanks is one.
std::string NormalName(absl::string_view name);

using Lookalikes = std::pair<std::string, std::string>;

// Two names that differ only in case or by a point at the end, as one name that was typed twice
// may. Names of one or two letters do not count, since `a` and `A` are often meant to differ.
std::optional<Lookalikes> FindLookalikes(const std::vector<std::string>& names);

}  // namespace puzzled::graph
