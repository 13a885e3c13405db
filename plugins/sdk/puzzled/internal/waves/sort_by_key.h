#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace puzzled::internal {

// A stable sort by `key(item)`, a number that is not negative. It takes linear time where the keys
// are close together. `spare` is scratch space, and may be swapped with `items`.
template <typename T>
void SortByKey(std::vector<T>& items, std::vector<T>& spare, auto key) {
  const auto less = [&](const T& a, const T& b) { return key(a) < key(b); };
  if (std::is_sorted(items.begin(), items.end(), less)) return;
  const auto [least, greatest] = std::minmax_element(items.begin(), items.end(), less);
  const uint64_t base = key(*least);
  const uint64_t range = key(*greatest) - base;
  if (range > 8 * items.size()) {
    std::stable_sort(items.begin(), items.end(), less);
    return;
  }
  std::vector<uint32_t> places(range + 1);
  for (const T& item : items) ++places[key(item) - base];
  std::exclusive_scan(places.begin(), places.end(), places.begin(), uint32_t{0});
  spare.resize(items.size());
  for (const T& item : items) {
    uint32_t& place = places[key(item) - base];
    spare[place] = item;
    ++place;
  }
  items.swap(spare);
}

}  // namespace puzzled::internal
