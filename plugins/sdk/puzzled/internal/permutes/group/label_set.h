#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/string_view.h"
#include "puzzled/internal/permutes/group/labels.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace puzzled::internal {

// Strings of bytes, all of one length, numbered from 0 in the order that they came. They lie end to
// end, since there may be a million short ones.
class LabelSet {
 public:
  explicit LabelSet(size_t length = 0)
      : items_(std::make_unique<Items>(Items{length})),
        numbers_(0, Hash{items_.get()}, Equal{items_.get()}) {}

  uint32_t size() const { return numbers_.size(); }
  uint64_t bytes() const {
    return items_->bytes.size() + numbers_.capacity() * (sizeof(uint32_t) + 1);
  }

  // It lasts until the next Add.
  LabelSpan operator[](uint32_t number) const {
    return {items_->bytes.data() + number * items_->length, items_->length};
  }

  std::optional<uint32_t> Find(LabelSpan labels) const {
    const auto found = numbers_.find(labels);
    return found != numbers_.end() ? std::optional(*found) : std::nullopt;
  }

  // Its number, which is the last if it is new.
  uint32_t Add(LabelSpan labels) {
    return *numbers_.lazy_emplace(labels, [&, number = size()](const auto& construct) {
      items_->bytes.insert(items_->bytes.end(), labels.begin(), labels.end());
      construct(number);
    });
  }

 private:
  struct Items {
    absl::string_view View(LabelSpan labels) const {
      return {reinterpret_cast<const char*>(labels.data()), length};
    }
    absl::string_view View(uint32_t number) const {
      return View(LabelSpan(bytes.data() + number * length, length));
    }

    size_t length;
    std::vector<uint8_t> bytes = {};
  };

  // These take a number for the labels that it stands for.
  struct Hash {
    using is_transparent = void;  // NOLINT(readability-identifier-naming)
    size_t operator()(auto key) const {
      return XXH3_64bits(items->View(key).data(), items->length);
    }
    const Items* items;
  };
  struct Equal {
    using is_transparent = void;  // NOLINT(readability-identifier-naming)
    bool operator()(auto a, auto b) const { return items->View(a) == items->View(b); }
    const Items* items;
  };

  std::unique_ptr<Items> items_;  // It stays where it is when this is moved.
  absl::flat_hash_set<uint32_t, Hash, Equal> numbers_;
};

}  // namespace puzzled::internal
