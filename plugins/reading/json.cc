#include "plugins/reading/json.h"

#include "plugins/reading/fault.h"

namespace puzzled::reading {

void ReadJson(absl::string_view text, VisitItem visit) {
  using Event = Json::parse_event_t;
  constexpr int kMaxDepth = 16;
  // An ordered object takes time for every key that it has, to add one more.
  constexpr int kMaxKeys = 1000;
  std::string list;
  int item_depth = 1;
  int keys = 0;  // Of this item.
  bool in_object = false;
  const auto on_event = [&](int depth, Event event, Json& parsed) {
    if (depth > kMaxDepth) Refuse("its JSON is more than ", kMaxDepth, " levels deep");
    if (depth == 0) {
      in_object |= event == Event::object_start;
      return true;
    }
    if (event == Event::key && depth == 1) {
      list = parsed.get<std::string>();
      item_depth = 1;
    }
    if (event == Event::key) ++keys;
    if (keys > kMaxKeys) Refuse("its JSON has an object of over ", kMaxKeys, " keys");
    if (in_object && depth == 1 && event == Event::array_start) item_depth = 2;
    const bool is_whole =
        event == Event::value || event == Event::array_end || event == Event::object_end;
    if (!is_whole || depth != item_depth) return true;
    visit(list, parsed);
    if (!in_object || depth == 2) keys = 0;
    return false;
  };
  try {
    const Json rest = Json::parse(text.begin(), text.end(), on_event);
  } catch (const Json::exception& error) {
    constexpr size_t kMaxReasonBytes = 200;
    const absl::string_view what = error.what();
    Refuse("it begins as JSON, but has a ", what.substr(what.find(' ') + 1, kMaxReasonBytes));
  }
}

std::string TextOf(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  return value.is_number() || value.is_boolean() ? value.dump() : "";
}

}  // namespace puzzled::reading
