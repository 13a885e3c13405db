// A cube's position as other programs write it: each sticker's colour, face by face in the order
// URFDLB, and on each face row by row as it lies in the usual net.

#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"

namespace puzzled::reading {

// Where the sticker is that lies on the first of `faces` and touches the others, as in "URF".
// `side` is 2 or 3.
size_t StickerIndex(absl::string_view faces, size_t side);

// The stickers, each as the name of the face where its colour belongs: that of its centre, or with
// a side of 2, so that the corner DBL is at home. Nullopt if the text is to be read as turns. It
// throws a Fault that says why no real cube looks like that.
std::optional<std::string> ReadStickers(absl::string_view text, size_t side,
                                        absl::FunctionRef<bool(absl::string_view)> is_turn);

// The same, from a colour for each sticker and nothing else.
std::string CheckStickers(const std::string& colours, size_t side);

}  // namespace puzzled::reading
