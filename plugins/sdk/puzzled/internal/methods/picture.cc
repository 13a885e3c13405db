#include <algorithm>
#include <cmath>
#include <ranges>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "common/text.h"
#include "puzzled/internal/methods/messages.h"

namespace puzzled::internal {
namespace {

constexpr size_t kMaxCells = 1024;
constexpr size_t kMaxLabelBytes = 120;
constexpr size_t kMaxGoalBytes = 400;
constexpr size_t kMaxCorners = 16;
constexpr int kMaxControls = 2048;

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

void SetPoint(Cell::Point point, v1::Point& message) {
  message.set_x(static_cast<float>(point.x));
  message.set_y(static_cast<float>(point.y));
}

}  // namespace

void SetPicture(Picture picture, v1::Picture& message) {
  message.set_width(picture.width);
  message.set_height(picture.height);
  message.set_goal(Printable(picture.goal, kMaxGoalBytes));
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
    added.set_label(Printable(cell.label, kMaxLabelBytes));
    added.set_kind(static_cast<v1::CellKind>(cell.kind));
    added.set_color(static_cast<v1::Color>(cell.color));
    if (!cell.id.empty()) added.set_id(Printable(cell.id, kMaxLabelBytes));
    if (cell.rgb) added.set_rgb(*cell.rgb & 0xFFFFFF);
    if (cell.symbol) added.set_symbol(Printable(*cell.symbol, kMaxLabelBytes));
    if (cell.outline.size() > kMaxCorners) continue;
    for (const Cell::Point& corner : cell.outline) SetPoint(corner, *added.add_outline());
  }
}

void SetControls(const Picture& picture, v1::HintResponse& hint) {
  absl::flat_hash_map<absl::string_view, v1::LegalMove*> moves;
  for (v1::LegalMove& move : *hint.mutable_moves()) moves[move.move()] = &move;
  for (const auto& [name, label] : picture.labels | std::views::take(kMaxControls)) {
    if (moves.contains(name)) moves[name]->set_label(Printable(label, kMaxLabelBytes));
  }
  for (const Aim& aim : picture.aims | std::views::take(kMaxControls)) {
    if (!moves.contains(aim.move)) continue;
    v1::Aim& added = *moves[aim.move]->add_aims();
    added.set_from(Printable(aim.from, kMaxLabelBytes));
    added.set_to(Printable(aim.to, kMaxLabelBytes));
    if (aim.by.x != 0 || aim.by.y != 0) SetPoint(aim.by, *added.mutable_by());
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
