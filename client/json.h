#pragma once

#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "client/console.h"
#include "common/units.h"

namespace puzzled::client {

// Protobuf's own JSON would write 64-bit counts as strings.
using Json = nlohmann::ordered_json;

inline Json StatisticsToJson(const v1::Statistics& statistics) {
  const double seconds = ToSeconds(FromProto(statistics.elapsed()));
  return {{"states_expanded", statistics.states_expanded()},
          {"peak_memory_bytes", statistics.peak_memory_bytes()},
          {"elapsed_seconds", seconds}};
}

// Adds how a result was found, and by which build.
void AddWork(const auto& result, Json& json) {
  json["strategy"] = result.strategy();
  json["statistics"] = StatisticsToJson(result.statistics());
  json["build"] = result.build();
}

// "chessboard" for BACKDROP_CHESSBOARD.
inline std::string EnumWord(const std::string& name) {
  return absl::AsciiStrToLower(name.substr(name.rfind('_') + 1));
}

inline Json PictureToJson(const v1::Picture& picture) {
  Json cells = Json::array();
  for (const v1::Cell& cell : picture.cells()) {
    cells.push_back({{"x", cell.x()},
                     {"y", cell.y()},
                     {"width", cell.width()},
                     {"height", cell.height()},
                     {"label", cell.label()},
                     {"kind", EnumWord(v1::CellKind_Name(cell.kind()))},
                     {"color", EnumWord(v1::Color_Name(cell.color()))}});
    if (!cell.id().empty()) cells.back()["id"] = cell.id();
    if (cell.has_rgb()) cells.back()["rgb"] = cell.rgb();
    if (cell.has_symbol()) cells.back()["symbol"] = cell.symbol();
    for (const v1::Point& corner : cell.outline()) {
      cells.back()["outline"].push_back({corner.x(), corner.y()});
    }
  }
  return {{"width", picture.width()},
          {"height", picture.height()},
          {"backdrop", EnumWord(v1::Backdrop_Name(picture.backdrop()))},
          {"cells", cells},
          {"cropped", picture.cropped()},
          {"goal", picture.goal()}};
}

inline Json StepToJson(const v1::Step& step, bool is_start) {
  Json json;
  if (!is_start) json["move"] = step.move();
  json["state"] = step.state();
  if (step.has_cost()) json["cost"] = step.cost();
  if (step.has_picture()) json["picture"] = PictureToJson(step.picture());
  return json;
}

inline Json SolutionToJson(const v1::Solution& solution) {
  Json json = {{"steps", solution.steps()}};
  if (solution.has_cost()) json["cost"] = solution.cost();
  Json& path = json["path"] = Json::array();
  for (const v1::Step& step : solution.path()) path.push_back(StepToJson(step, path.empty()));
  if (solution.truncated()) json["truncated"] = true;
  return json;
}

// On one line, and in ASCII, so that a plugin's text cannot drive a terminal.
inline std::string JsonText(const Json& json) {
  return json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
}

inline absl::Status PrintJson(const Json& json) { return Print(JsonText(json) + "\n"); }

}  // namespace puzzled::client
