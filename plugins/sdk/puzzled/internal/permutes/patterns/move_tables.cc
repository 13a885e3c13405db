#include "puzzled/internal/permutes/patterns/move_tables.h"

#include <numeric>

namespace puzzled::internal {

MoveTables MoveTables::Reversed() const {
  MoveTables reversed = {minors, std::vector<uint32_t>(first_arc.size()), arcs, rows};
  for (const Arc arc : arcs) ++reversed.first_arc[arc.major];
  std::partial_sum(reversed.first_arc.begin(), reversed.first_arc.end(),
                   reversed.first_arc.begin());
  for (uint32_t major = 0; major < majors(); ++major) {
    for (const Arc arc : ArcsFrom(major)) {
      --reversed.first_arc[arc.major];
      reversed.arcs[reversed.first_arc[arc.major]] = {major, arc.row};
    }
  }
  for (size_t row = 0; row < rows.size(); row += minors) {
    for (uint32_t minor = 0; minor < minors; ++minor) {
      reversed.rows[row + rows[row + minor]] = minor;
    }
  }
  return reversed;
}

}  // namespace puzzled::internal
