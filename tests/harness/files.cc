#include "tests/harness/files.h"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "common/installation.h"

namespace puzzled::testing {

std::string ReadFile(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

void WriteFile(const std::filesystem::path& path, absl::string_view bytes) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << bytes << std::flush)) throw std::runtime_error("cannot write " + path.string());
}

std::filesystem::path BuildPath(const std::string& relative) {
  return InstallationRoot() / relative;
}

std::filesystem::path BundledPlugin(const std::string& name) {
  return BundledPluginFolder() / (name + ".so");
}

std::filesystem::path TestPlugin(const std::string& name) {
  return BuildPath("tests/plugins/" + name + ".so");
}

TemporaryFolder::TemporaryFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "puzzled-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TemporaryFolder::Write(const std::string& name, absl::string_view bytes) const {
  std::filesystem::create_directories((path_ / name).parent_path());
  WriteFile(path_ / name, bytes);
  return path_ / name;
}

std::string TemporaryFolder::Copy(const std::filesystem::path& file) const {
  return Write(file.filename(), ReadFile(file));
}

}  // namespace puzzled::testing
