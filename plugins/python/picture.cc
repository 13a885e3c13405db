#include "plugins/python/picture.h"

#include <pybind11/stl.h>

#include <utility>

namespace puzzled::python {
namespace {

template <typename T>
T FieldOf(py::handle object, const char* name) {
  return object.attr(name).cast<T>();
}

// The package lists an enum's words in the order of its values.
template <typename Enum>
Enum WordOf(py::handle object, const char* name, py::handle words) {
  return static_cast<Enum>(words.attr("index")(object.attr(name)).cast<int>());
}

Cell::Point ToPoint(py::handle point) {
  const auto [x, y] = point.cast<std::pair<double, double>>();
  return {x, y};
}

Cell ToCell(py::handle given, py::handle package) {
  Cell cell = {.x = FieldOf<int64_t>(given, "x"),
               .y = FieldOf<int64_t>(given, "y"),
               .width = FieldOf<int64_t>(given, "width"),
               .height = FieldOf<int64_t>(given, "height"),
               .label = FieldOf<std::string>(given, "label"),
               .kind = WordOf<Cell::Kind>(given, "kind", package.attr("KINDS")),
               .color = WordOf<Cell::Color>(given, "color", package.attr("COLORS")),
               .id = FieldOf<std::string>(given, "id"),
               .rgb = FieldOf<std::optional<uint32_t>>(given, "rgb"),
               .symbol = FieldOf<std::optional<std::string>>(given, "symbol")};
  for (const py::handle point : given.attr("outline")) cell.outline.push_back(ToPoint(point));
  return cell;
}

Aim ToAim(py::handle given) {
  return {.move = FieldOf<std::string>(given, "move"),
          .from = FieldOf<std::string>(given, "from_"),
          .to = FieldOf<std::string>(given, "to"),
          .by = ToPoint(given.attr("by"))};
}

}  // namespace

Picture ToPicture(py::handle given) {
  const py::module_ package = py::module_::import("puzzled._picture");
  package.attr("check")(given);
  Picture picture = {
      .width = FieldOf<int64_t>(given, "width"),
      .height = FieldOf<int64_t>(given, "height"),
      .backdrop = WordOf<Picture::Backdrop>(given, "backdrop", package.attr("BACKDROPS")),
      .goal = FieldOf<std::string>(given, "goal")};
  for (const py::handle cell : given.attr("cells")) picture.Add(ToCell(cell, package));
  for (const py::handle aim : given.attr("aims")) picture.AddAim(ToAim(aim));
  for (const auto& [move, label] : FieldOf<py::dict>(given, "labels")) {
    picture.Label(py::str(move), py::str(label));
  }
  return picture;
}

}  // namespace puzzled::python
