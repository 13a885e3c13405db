#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/console.h"
#include "client/json.h"
#include "client/tools/tools.h"
#include "common/status_macros.h"
#include "common/text.h"

namespace puzzled::client {
namespace {

Json ToJson(const v1::ListPluginsResponse& status) {
  Json array = Json::array();
  for (const v1::Plugin& plugin : status.plugins()) {
    Json& json =
        array.emplace_back(Json{{"name", plugin.name()},
                                {"status", EnumWord(v1::PluginStatus_Name(plugin.status()))},
                                {"file", plugin.file()}});
    if (!plugin.build().empty()) json["build"] = plugin.build();
    if (!plugin.error().empty()) json["error"] = plugin.error();
  }
  return array;
}

std::string DescribePluginError(const v1::Plugin& plugin) {
  if (plugin.status() == v1::PLUGIN_STATUS_FAILING) {
    return absl::StrCat(plugin.file(), " is failing: ", plugin.error());
  }
  const char* const kept = plugin.build().empty() ? "" : ", and the last good build is kept";
  return absl::StrCat(plugin.file(), " was refused", kept, ": ", plugin.error());
}

std::string ToText(const v1::ListPluginsResponse& status) {
  std::vector<std::vector<std::string>> rows;
  std::string reasons;
  for (const v1::Plugin& plugin : status.plugins()) {
    rows.push_back({plugin.name(), EnumWord(v1::PluginStatus_Name(plugin.status())), plugin.build(),
                    plugin.file()});
    if (plugin.error().empty()) continue;
    absl::StrAppend(&reasons, Printable(DescribePluginError(plugin)), "\n");
  }
  return absl::StrCat(Table(rows), reasons.empty() ? "" : "\n", reasons);
}

}  // namespace

CommandResult ShowPlugins(const Target& target, bool reload, bool json) {
  if (reload && target.server.empty()) {
    Warn("no --server was named, so no running daemon is reloaded; a private one sees this:");
  }
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target));
  ASSIGN_OR_RETURN(const v1::ListPluginsResponse status,
                   reload ? connection.ReloadPlugins() : connection.ListPlugins());
  RETURN_IF_ERROR(json ? PrintJson(ToJson(status)) : Print(ToText(status)));
  for (const std::string& error : status.folder_errors()) Warn(error);

  const auto has_error = [](const v1::Plugin& plugin) { return !plugin.error().empty(); };
  const bool sound = status.folder_errors().empty() &&
                     std::none_of(status.plugins().begin(), status.plugins().end(), has_error);
  // A script that has just copied a build in wants to know whether it was taken.
  return reload && !sound ? ExitStatus::kFailed : ExitStatus::kDone;
}

}  // namespace puzzled::client
