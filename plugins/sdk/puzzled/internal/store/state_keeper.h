#pragma once

#include <algorithm>
#include <optional>
#include <type_traits>

#include "puzzled/internal/budget/chunk_arena.h"
#include "puzzled/internal/store/packing.h"

namespace puzzled::internal {

// How a container holds a state: as it is, unless it owns memory and can be packed.
template <typename State>
class StateKeeper {
 public:
  using Kept = State;

  explicit StateKeeper([[maybe_unused]] Budget& budget) {
    if constexpr (!std::is_trivially_destructible_v<State>) budget.memory().WatchHeap();
  }

  // Nullopt if there is no room, and then the budget stops.
  static std::optional<Kept> Keep(const State& state) { return state; }

  // It changes nothing if there is no room.
  static void Replace(Kept& kept, const State& state) { kept = state; }

  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it is given the container's own.
  static const State& Get(const Kept& kept) { return kept; }

  static bool Holds(const Kept& kept, const State& state) { return kept == state; }
};

template <Packable State>
  requires(!std::is_trivially_destructible_v<State>)
class StateKeeper<State> {
 public:
  using Kept = void*;

  explicit StateKeeper(Budget& budget) : arena_(budget) {}

  std::optional<Kept> Keep(const State& state) {
    constexpr size_t kChunkBytes = 8192;
    const size_t size = Pack(state, unused_, unused_bytes_);
    if (size > unused_bytes_) {
      const size_t bytes = (size / kChunkBytes + 1) * kChunkBytes;
      void* const chunk = arena_.Allocate(bytes, 1);
      if (chunk == nullptr) return std::nullopt;
      unused_ = static_cast<char*>(chunk);
      unused_bytes_ = bytes;
      Pack(state, unused_, unused_bytes_);
    }
    unused_bytes_ -= size;
    return std::exchange(unused_, unused_ + size);
  }

  void Replace(Kept& kept, const State& state) {
    const size_t room = PackedSize(Get(kept));
    if (PackedSize(state) <= room) {
      Pack(state, kept, room);
    } else {
      kept = Keep(state).value_or(kept);
    }
  }

  static State Get(Kept kept) { return Unpacked<State>(kept); }

  static bool Holds(Kept kept, const State& state) { return IsPackedAs(state, kept); }

 private:
  ChunkArena arena_;
  char* unused_ = nullptr;  // The rest of the last chunk.
  size_t unused_bytes_ = 0;
};

}  // namespace puzzled::internal
