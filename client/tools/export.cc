// puzzle export. It checks what it is given, and leaves the work to client/export/compile.

#include <unistd.h>

#include <array>
#include <cstring>
#include <filesystem>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "client/input_file.h"
#include "client/json.h"
#include "client/tools/tools.h"
#include "common/installation.h"

namespace puzzled::client {
namespace {

namespace fs = std::filesystem;

// A bundled solver's name, or the full path of a source file.
absl::StatusOr<std::string> RulesToExport(const std::string& given) {
  const fs::path path = given;
  const std::string kind = path.extension();
  if (kind == ".py") {
    return absl::InvalidArgumentError("rules in Python cannot be exported; write them in C++");
  }
  if (kind == ".cc" || kind == ".cpp" || kind == ".cxx") {
    RETURN_IF_ERROR(InputFile::Open(given).status());
    return fs::absolute(path).lexically_normal().string();
  }
  std::vector<std::string> bundled;
  std::error_code unlisted;
  for (const auto& entry : fs::directory_iterator(SourceFolder() / "plugins", unlisted)) {
    if (exists(entry.path() / "plugin.cc", unlisted)) bundled.push_back(entry.path().filename());
  }
  if (absl::c_linear_search(bundled, given)) return given;
  if (const fs::path rules = path / "plugin.cc"; exists(rules, unlisted)) {
    return absl::InvalidArgumentError(
        absl::StrCat(Quoted(given), " is a folder; did you mean ", Quoted(rules.string()), "?"));
  }
  if (!kind.empty() || absl::StrContains(given, '/')) {
    return absl::InvalidArgumentError(absl::StrCat(
        Quoted(given), " is not C++ source; export compiles the rules, such as plugin.cc"));
  }
  absl::c_sort(bundled);
  return absl::InvalidArgumentError(absl::StrCat(
      Quoted(given), " is neither a .cc file nor a bundled solver; ", Suggestion(given, bundled)));
}

// An earlier export is written over, but nobody's own page is.
absl::Status CheckFolderToExportTo(const fs::path& folder) {
  std::error_code error;
  if (!exists(folder, error)) return absl::OkStatus();
  if (!is_directory(folder, error)) return absl::InvalidArgumentError("--out: it is not a folder");
  const bool is_export =
      exists(folder / "engine.js", error) && exists(folder / "solver.d.ts", error);
  if (is_export || is_empty(folder, error)) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      "--out: ", folder.string(), " has other files; name a new folder, or an earlier export"));
}

absl::StatusOr<Json> PackToExport(const ExportOptions& options) {
  if (options.levels == "-") return absl::InvalidArgumentError("--levels: name a file");
  ASSIGN_OR_RETURN(InputFile file, InputFile::Open(options.levels));
  RETURN_IF_ERROR(file.ReadAll(kMaxSentFileBytes).status());
  Json held = Json::object();
  for (const std::string& word : options.held) {
    ASSIGN_OR_RETURN(const std::string plain, PlainText(Quoted(word), word));
    const size_t equals = plain.find('=');
    if (equals == std::string::npos) {
      return absl::InvalidArgumentError(Quoted(word) + " is not NAME=VALUE");
    }
    held[plain.substr(0, equals)] = plain.substr(equals + 1);
  }
  v1::Limits limits = options.limits;
  SetDefaultTimeout(limits);
  const double seconds = ToSeconds(FromProto(limits.timeout()));
  return Json{
      {"path", options.levels}, {"format", options.format}, {"held", held}, {"seconds", seconds}};
}

}  // namespace

CommandResult Export(const ExportOptions& options) {
  ASSIGN_OR_RETURN(std::string rules, RulesToExport(options.rules));
  RETURN_IF_ERROR(CheckFolderToExportTo(options.folder));
  Json request = {{"folder", options.folder}};
  if (!options.levels.empty()) {
    ASSIGN_OR_RETURN(request["pack"], PackToExport(options));
  }
  std::string program = SourceFolder() / "client/export/compile";
  std::string json = JsonText(request);
  const std::array<char*, 4> command = {program.data(), rules.data(), json.data(), nullptr};
  execv(command[0], command.data());
  return absl::InternalError(absl::StrCat(program, ": ", std::strerror(errno)));
}

}  // namespace puzzled::client
