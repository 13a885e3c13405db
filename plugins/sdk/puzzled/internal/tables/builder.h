#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "puzzled/internal/rules/ranked_graph.h"
#include "puzzled/internal/tables/cache.h"

namespace puzzled::internal {

struct TableOrder {
  std::string key;
  uint64_t entries = 0;
  std::function<std::unique_ptr<RankedGraph>()> make_graph;
  std::string cache_prefix;
  uint32_t threads = 1;
};

struct BuiltTable {
  std::shared_ptr<const uint8_t> bytes;
  std::shared_ptr<const CachedBytes> file;  // If that is where the bytes are.
};

// Maps the table from the cache; or builds it, from a saved draft if there is one, and caches it.
// When `draft_wanted` is set, it saves a draft after the layer that it is on, and clears the flag.
// Throws if the table is too large or too deep.
BuiltTable FetchTable(const TableOrder& order, std::atomic<bool>& draft_wanted);

}  // namespace puzzled::internal
