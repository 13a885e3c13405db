#pragma once

#include <filesystem>
#include <string>

#include "absl/strings/string_view.h"

namespace puzzled::testing {

std::string ReadFile(const std::filesystem::path& path);

// In place, as cp does.
void WriteFile(const std::filesystem::path& path, absl::string_view bytes);

// The build tree that the running test belongs to.
std::filesystem::path BuildPath(const std::string& relative);
std::filesystem::path BundledPlugin(const std::string& name);
std::filesystem::path TestPlugin(const std::string& name);

// A fresh folder, removed with its contents.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

  // Each returns the file's path.
  std::string Write(const std::string& name, absl::string_view bytes) const;
  std::string Copy(const std::filesystem::path& file) const;

 private:
  std::filesystem::path path_;
};

}  // namespace puzzled::testing
