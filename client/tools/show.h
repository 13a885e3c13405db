// What the commands that draw pictures share.

#pragma once

#include <string>

#include "client/tools/pictures/storyboard.h"
#include "client/tools/tools.h"

namespace puzzled::client {

// Finds fault with --svg before any search.
absl::Status CheckSvgPath(const PictureOptions& pictures);

// Writes the file, if one was asked for. Its title is the instance and `caption`.
absl::Status SaveSvg(Storyboard storyboard, const InstanceOptions& instance,
                     const std::string& caption, const PictureOptions& pictures);

}  // namespace puzzled::client
