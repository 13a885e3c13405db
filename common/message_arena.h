#pragma once

#include <array>
#include <cstddef>

#include "google/protobuf/arena.h"

namespace puzzled {

// Holds a small message without the heap, where its parts would take dozens of allocations.
class MessageArena {
 public:
  // Lasts as long as the arena.
  template <typename Message>
  Message& Make() {
    return *Message::default_instance().New(&arena_);
  }

 private:
  alignas(std::max_align_t) std::array<char, 4096> first_block_;
  google::protobuf::Arena arena_{first_block_.data(), first_block_.size()};
};

}  // namespace puzzled
