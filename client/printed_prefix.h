#pragma once

#include <cstdint>

#include "absl/hash/hash.h"

namespace puzzled::client {

// A streamed answer starts again when a replica fails. This remembers how much of it has been
// printed, and checks that the new attempt begins in the same way.
class PrintedPrefix {
 public:
  enum class Item { kNew, kPrinted, kDifferent };

  // Call it before each attempt.
  void Restart() { attempt_ = {}; }

  // Takes the attempt's next item. A difference shows at the last item that was printed.
  template <typename... Parts>
  Item Add(const Parts&... parts) {
    ++attempt_.items;
    attempt_.hash = absl::HashOf(attempt_.hash, parts...);
    if (attempt_.items > printed_.items) return Item::kNew;
    const bool differs = attempt_.items == printed_.items && attempt_.hash != printed_.hash;
    return differs ? Item::kDifferent : Item::kPrinted;
  }

  // Says that every item so far has been printed.
  void MarkPrinted() { printed_ = attempt_; }

  uint64_t received() const { return attempt_.items; }
  uint64_t printed() const { return printed_.items; }

 private:
  struct Prefix {
    uint64_t items = 0;
    uint64_t hash = 0;
  };

  Prefix attempt_;
  Prefix printed_;
};

}  // namespace puzzled::client
