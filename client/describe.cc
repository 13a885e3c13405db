// What solvers there are: puzzle list and puzzle describe.

#include <limits>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "client/commands.h"
#include "client/console.h"
#include "client/json.h"
#include "common/arguments.h"
#include "common/status_macros.h"
#include "common/text.h"

namespace puzzled::client {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::vector<std::string> Strings(const auto& repeated) {
  return {repeated.begin(), repeated.end()};
}

const char* Accepts(const v1::Format& format) {
  if (format.accepts() == v1::ACCEPTS_ANY_VALID) return "any-valid";
  return format.accepts() == v1::ACCEPTS_ANY_SHORTEST ? "any-shortest" : "one-answer";
}

Json ToJson(const v1::Parameter& parameter) {
  Json json = {{"name", parameter.name()},
               {"type", parameter.type()},
               {"list", parameter.list()},
               {"help", parameter.help()}};
  if (parameter.has_default_value()) json["default_value"] = parameter.default_value();
  if (parameter.goal()) json["goal"] = true;
  if (parameter.by_name()) json["by_name"] = true;
  if (parameter.has_min()) json["min"] = parameter.min();
  if (parameter.has_max()) json["max"] = parameter.max();
  if (!parameter.choices().empty()) json["choices"] = Strings(parameter.choices());
  return json;
}

Json ToJson(const v1::Solver& solver) {
  Json parameters = Json::array();
  for (const v1::Parameter& parameter : solver.parameters()) {
    parameters.push_back(ToJson(parameter));
  }
  Json formats = Json::array();
  for (const v1::Format& format : solver.formats()) {
    formats.push_back(
        {{"name", format.name()}, {"summary", format.summary()}, {"accepts", Accepts(format)}});
  }
  const std::map<std::string, std::string> example(solver.example().begin(),
                                                   solver.example().end());
  return {{"name", solver.name()},
          {"summary", solver.summary()},
          {"parameters", parameters},
          {"example", example},
          {"formats", formats},
          {"abilities", Strings(solver.abilities())},
          {"strategies", Strings(solver.strategies())},
          {"build", solver.build()}};
}

std::string DescribeType(const v1::Parameter& parameter) {
  using Limits = std::numeric_limits<int64_t>;
  std::string type = parameter.type();
  if (!parameter.choices().empty()) type = absl::StrJoin(parameter.choices(), "|");
  if (parameter.has_min() && parameter.has_max() &&
      (parameter.min() != Limits::min() || parameter.max() != Limits::max())) {
    type = absl::StrCat(parameter.min(), "..", parameter.max());
  }
  return parameter.list() ? type + " ..." : type;
}

std::string DescribeDefault(const v1::Parameter& parameter) {
  if (!parameter.has_default_value()) return "";
  if (parameter.default_value().empty()) return " (optional)";
  return absl::StrCat(" (default ", QuoteIfSpaced(parameter.default_value()), ")");
}

std::string QuoteForShell(const std::string& word) {
  const bool is_special = word.find_first_of(R"(#$|*;&<>()'"`\?[!)") != std::string::npos;
  return is_special ? "'" + absl::StrReplaceAll(word, {{"'", R"('\'')"}}) + "'"
                    : QuoteIfSpaced(word);
}

// By position for as long as no parameter is skipped.
std::string ExampleCommand(const v1::Solver& solver) {
  std::string command = "puzzle solve " + solver.name();
  bool by_name = false;
  for (const v1::Parameter& parameter : solver.parameters()) {
    const auto value = solver.example().find(parameter.name());
    by_name |= value == solver.example().end() || parameter.by_name();
    if (value == solver.example().end()) continue;
    absl::StrAppend(&command, " ", by_name ? parameter.name() + "=" : "",
                    QuoteForShell(value->second));
  }
  return command;
}

std::string ToText(const v1::Solver& solver) {
  std::string text = Printable(absl::StrCat(solver.name(), ": ", solver.summary())) + "\n";
  const auto add_section = [&](absl::string_view title, const Rows& rows) {
    if (!rows.empty()) absl::StrAppend(&text, "\n", title, ":\n", Table(rows, "  "));
  };
  Rows parameters;
  for (const v1::Parameter& parameter : solver.parameters()) {
    parameters.push_back({parameter.name() + (parameter.by_name() ? "=" : ""),
                          DescribeType(parameter), parameter.help() + DescribeDefault(parameter)});
  }
  add_section("Parameters", parameters);
  Rows formats;
  for (const v1::Format& format : solver.formats()) {
    formats.push_back({format.name(), Accepts(format), format.summary()});
  }
  add_section("Formats (the first is the default)", formats);
  add_section("Example", {{ExampleCommand(solver)}});
  const auto joined = [](const auto& names) {
    return names.empty() ? "none" : absl::StrJoin(names, ", ");
  };
  absl::StrAppend(&text, "\n",
                  Table({{"Abilities:", joined(solver.abilities())},
                         {"Strategies:", joined(solver.strategies())},
                         {"Build:", solver.build()}}));
  return text;
}

}  // namespace

CommandResult List(const Target& target, bool json) {
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target));
  ASSIGN_OR_RETURN(const v1::ListSolversResponse response, connection.ListSolvers());
  Json array = Json::array();
  Rows rows;
  for (const v1::Solver& solver : response.solvers()) {
    array.push_back(ToJson(solver));
    rows.push_back({solver.name(), solver.summary()});
  }
  RETURN_IF_ERROR(json ? PrintJson(array) : Print(Table(rows)));
  if (rows.empty()) Warn("there are no solvers: no plugin folder has a good NAME.so");
  if (!target.server.empty()) return ExitStatus::kDone;

  // A private daemon keeps no log in which to look up why a solver is missing.
  ASSIGN_OR_RETURN(const v1::ListPluginsResponse files, connection.ListPlugins());
  for (const std::string& error : files.folder_errors()) Warn(error);
  for (const v1::Plugin& plugin : files.plugins()) {
    if (plugin.error().empty()) continue;
    Warn(absl::StrCat(plugin.file(), " was refused: ", plugin.error()));
  }
  return ExitStatus::kDone;
}

CommandResult Describe(const Target& target, const std::string& solver, bool json) {
  ASSIGN_OR_RETURN(Connection connection, Connection::Open(target, solver));
  ASSIGN_OR_RETURN(const v1::Solver description, connection.DescribeSolver(solver));
  RETURN_IF_ERROR(json ? PrintJson(ToJson(description)) : Print(ToText(description)));
  return ExitStatus::kDone;
}

}  // namespace puzzled::client
