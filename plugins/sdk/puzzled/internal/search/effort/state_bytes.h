#pragma once

#include <cstring>
#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "puzzled/internal/store/packing.h"
#include "puzzled/internal/waves/state_map.h"

namespace puzzled::internal {

// Turns states into bytes that are alike where the states are, and back. One that cannot be packed
// is kept here, and its bytes are its text and then its number.
template <typename P>
class StateBytes {
 public:
  using State = StateOf<P>;

  static constexpr bool kIsThreadSafe = false;

  StateBytes(const P& puzzle, Budget& budget) : puzzle_(puzzle), states_(budget) {}

  // False if there is no room, and then the budget stops.
  bool Append(const State& state, std::string& bytes) {
    const std::optional<StateId> id = states_.Intern(state);
    if (!id) return false;
    bytes += puzzle_.Text(state);
    bytes.append(reinterpret_cast<const char*>(&*id), sizeof(StateId));
    return true;
  }

  State Read(absl::string_view bytes) const {
    StateId id = 0;
    std::memcpy(&id, bytes.data() + bytes.size() - sizeof id, sizeof id);
    return states_.state(id);
  }

  // The part of the bytes that shows the state.
  std::string Likeness(const State& state) const { return puzzle_.Text(state); }

 private:
  const P& puzzle_;
  StateMap<State, NoLabel> states_;
};

template <typename P>
  requires Packable<StateOf<P>>
class StateBytes<P> {
 public:
  using State = StateOf<P>;

  static constexpr bool kIsThreadSafe = true;

  StateBytes(const P& /*puzzle*/, Budget& /*budget*/) {}

  static bool Append(const State& state, std::string& bytes) {
    const size_t size = PackedSize(state);
    bytes.resize(bytes.size() + size);
    Pack(state, bytes.data() + bytes.size() - size, size);
    return true;
  }

  static State Read(absl::string_view bytes) { return Unpacked<State>(bytes.data()); }

  static std::string Likeness(const State& state) {
    std::string bytes;
    Append(state, bytes);
    return bytes;
  }
};

}  // namespace puzzled::internal
