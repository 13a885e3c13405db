#include "common/installation.h"

#include <system_error>

namespace puzzled {

std::filesystem::path InstallationRoot() {
  std::error_code ignored;  // Without /proc, the paths below are reported as missing.
  return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
}

std::filesystem::path DaemonProgram() { return InstallationRoot() / "bin/puzzled"; }

std::filesystem::path WorkerProgram() {
  return InstallationRoot() / PUZZLED_PRIVATE_DIR / "puzzled-worker";
}

std::filesystem::path PythonHost() {
  return InstallationRoot() / PUZZLED_PRIVATE_DIR / "python-host.so";
}

std::filesystem::path BundledPluginFolder() { return InstallationRoot() / PUZZLED_PLUGIN_DIR; }

std::filesystem::path PageFolder() { return InstallationRoot() / PUZZLED_PAGE_DIR; }

std::filesystem::path SourceFolder() { return InstallationRoot() / PUZZLED_SOURCES_DIR; }

}  // namespace puzzled
