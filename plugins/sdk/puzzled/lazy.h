#pragma once

#include <atomic>
#include <memory>
#include <mutex>

namespace puzzled {

// A part of a Shared value that is slow to make, and that not every instance needs. It is made
// once, for all copies and threads. So it must depend only on that value: in a field of the puzzle
// itself, the first case of a replay would make it for all the others.
template <typename T>
class Lazy {
 public:
  // If `make` throws, the next call tries again.
  const T& Get(auto make) const {
    if (!cell_->made.load(std::memory_order_acquire)) [[unlikely]] {
      Make(make);
    }
    return cell_->value;
  }

 private:
  struct Cell {
    std::atomic<bool> made = false;
    std::mutex making;
    T value;
  };

  [[gnu::noinline]] void Make(auto& make) const {
    const std::lock_guard lock(cell_->making);
    if (cell_->made) return;
    cell_->value = make();
    cell_->made.store(true, std::memory_order_release);
  }

  std::shared_ptr<Cell> cell_ = std::make_shared<Cell>();
};

}  // namespace puzzled
