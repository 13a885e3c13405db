#pragma once

#include <filesystem>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace puzzled::client {

// Makes its folder too. Unless it may `overwrite`, a file that exists is an error.
absl::Status SaveFile(const std::filesystem::path& path, absl::string_view bytes, bool overwrite);

}  // namespace puzzled::client
