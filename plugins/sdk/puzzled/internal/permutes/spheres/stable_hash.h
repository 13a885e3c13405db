#pragma once

#include <cstdint>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace puzzled::internal {

// Unlike absl::Hash it is the same in every process, so a shared table may depend on it.
inline uint64_t StableHash(uint64_t number) { return XXH3_64bits(&number, sizeof number); }

}  // namespace puzzled::internal
