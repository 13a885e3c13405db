#include <algorithm>
#include <cmath>

#include "absl/algorithm/container.h"
#include "common/text.h"
#include "puzzled/internal/methods/messages.h"

namespace puzzled::internal {
namespace {

constexpr size_t kMaxCells = 1024;
constexpr size_t kLongestLabel = 120;
constexpr size_t kMaxCorners = 16;

// Keeps the cells nearest the token, or the top left, in their order.
void Crop(std::vector<Cell>& cells) {
  const auto token =
      absl::c_find_if(cells, [](const Cell& cell) { return cell.kind == Cell::kToken; });
  const Cell centre = token == cells.end() ? Cell() : *token;
  const auto apart = [&](const Cell& cell) {
    return std::max(std::abs(static_cast<double>(cell.x) - static_cast<double>(centre.x)),
                    std::abs(static_cast<double>(cell.y) - static_cast<double>(centre.y)));
  };
  std::vector<double> distances(cells.size());
  absl::c_transform(cells, distances.begin(), apart);
  absl::c_nth_element(distances, distances.begin() + kMaxCells);
  std::erase_if(cells, [&](const Cell& cell) { return apart(cell) >= distances[kMaxCells]; });
}

}  // namespace

void SetPicture(Picture picture, v1::Picture& message) {
  message.set_width(picture.width);
  message.set_height(picture.height);
  message.set_backdrop(static_cast<v1::Backdrop>(picture.backdrop));
  std::erase_if(picture.cells,
                [](const Cell& cell) { return cell.width <= 0 || cell.height <= 0; });
  message.set_cropped(picture.cropped || picture.cells.size() > kMaxCells);
  if (picture.cells.size() > kMaxCells) Crop(picture.cells);
  for (const Cell& cell : picture.cells) {
    v1::Cell& added = *message.add_cells();
    added.set_x(cell.x);
    added.set_y(cell.y);
    added.set_width(cell.width);
    added.set_height(cell.height);
    added.set_label(Printable(cell.label, kLongestLabel));
    added.set_kind(static_cast<v1::CellKind>(cell.kind));
    added.set_color(static_cast<v1::Color>(cell.color));
    if (cell.outline.size() > kMaxCorners) continue;
    for (const Cell::Point& corner : cell.outline) {
      v1::Point& point = *added.add_outline();
      point.set_x(static_cast<float>(corner.x));
      point.set_y(static_cast<float>(corner.y));
    }
  }
}

void DrawStart(const Instance& instance, v1::Picture& picture) {
  TextBuffer name;
  instance.Play({}, name, [&](absl::string_view /*move*/, Steps /*cost*/, const PathState& start) {
    SetPicture(start.Draw(), picture);
    return false;
  });
}

}  // namespace puzzled::internal
