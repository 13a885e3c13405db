#include "common/plugin_files.h"

#include "absl/strings/match.h"
#include "absl/strings/strip.h"

namespace puzzled {

bool IsScript(const std::filesystem::path& file) { return file.extension() == ".py"; }

bool IsPluginFile(const std::filesystem::path& file) {
  return file.extension() == ".so" || IsScript(file);
}

bool IsPluginInFolder(const std::filesystem::path& file) {
  const std::string name = file.filename();
  return !name.starts_with('.') && (name.ends_with(".so") || name.ends_with(".puzzle.py"));
}

bool NamesAFile(absl::string_view solver) {
  return absl::StrContains(solver, '/') || absl::EndsWith(solver, ".py") ||
         absl::EndsWith(solver, ".so");
}

std::string SolverNameOf(const std::filesystem::path& file) {
  const std::string stem = file.stem();
  return IsScript(file) ? std::string(absl::StripSuffix(stem, ".puzzle")) : stem;
}

}  // namespace puzzled
