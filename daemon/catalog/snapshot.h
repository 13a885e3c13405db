#pragma once

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "daemon/pool/plugin_image.h"

namespace puzzled::daemon {

// Whoever may write to a plugin or its folder could run code as the daemon's user.
bool AnyoneMayWrite(const std::filesystem::path& path);
inline constexpr char kWorldWritable[] = "anyone may write to it (chmod o-w)";

// Copies a plugin's file into memory, if it is a whole library, or a script that has a host. With
// `checks_permissions`, it must also not be world-writable. An error says what is wrong with it.
absl::StatusOr<std::shared_ptr<PluginImage>> TakeSnapshot(const std::filesystem::path& path,
                                                          bool checks_permissions);

}  // namespace puzzled::daemon
