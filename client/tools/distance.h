// How a state's distance to a goal is shown.

#pragma once

#include <cstdint>
#include <string>

#include "client/json.h"

namespace puzzled::client {

// The cost if the instance is weighted, and otherwise the steps.
inline uint64_t Amount(const v1::Distance& distance) {
  return distance.has_cost() ? distance.cost() : distance.steps();
}

inline Json AmountOrNull(const v1::Distance& distance) {
  return distance.has_steps() ? Json(Amount(distance)) : Json();
}

// "3 steps to go", "dead end", and so on.
std::string DescribeDistance(const v1::Distance& distance);

// Adds `remaining`, and the keys that say why it is null.
void AddRemaining(const v1::Distance& distance, Json& json);

}  // namespace puzzled::client
