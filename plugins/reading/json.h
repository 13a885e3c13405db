#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"

namespace puzzled::reading {

using Json = nlohmann::ordered_json;

// Takes an item of a list, and the key that the list has in the outermost object, if there is one.
using VisitItem = absl::FunctionRef<void(const std::string& list, const Json& item)>;

// Reads a list, or an object that holds lists, with only one item in memory at a time. Any other
// member of the object is an item too, under its own key. It throws a Fault.
void ReadJson(absl::string_view text, VisitItem visit);

// A string's characters, or a number or truth value as JSON writes it. Empty for anything else.
std::string TextOf(const Json& value);

}  // namespace puzzled::reading
