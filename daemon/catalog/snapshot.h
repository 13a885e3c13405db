#pragma once

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "daemon/pool/plugin_image.h"

namespace puzzled::daemon {

// Copies NAME.so into memory, if it is a whole library. An error says what is wrong with the file.
absl::StatusOr<std::shared_ptr<PluginImage>> TakeSnapshot(const std::filesystem::path& path);

}  // namespace puzzled::daemon
