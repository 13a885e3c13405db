#pragma once

#include <memory>
#include <mutex>
#include <optional>

namespace puzzled::reading {

// As Lazy, for a part of a Shared value that depends on another parameter too. It keeps the part
// for the last key alone, since the cases of one file nearly always agree on that.
template <typename Key, typename Value>
class Memo {
 public:
  Value Get(const Key& key, auto make) const {
    const std::lock_guard lock(cell_->mutex);
    if (cell_->key != key) {
      cell_->value = make();
      cell_->key = key;
    }
    return cell_->value;
  }

 private:
  struct Cell {
    std::mutex mutex;
    std::optional<Key> key;
    Value value;
  };

  std::shared_ptr<Cell> cell_ = std::make_shared<Cell>();
};

}  // namespace puzzled::reading
