#pragma once

#include <optional>

#include "puzzled/rules.h"

namespace puzzled::internal {

// A puzzle whose start can be moved. A plugin's engine is compiled for this type alone, so that a
// search from any state costs no second copy of it.
template <typename P>
class Posed : public P {
 public:
  StateOf<P> Start() const { return moved_start_ ? *moved_start_ : P::Start(); }

  void MoveStart(const StateOf<P>& state) {
    moved_start_ = state;
    if constexpr (HasSetStart<P>) P::SetStart(state);
  }

 private:
  std::optional<StateOf<P>> moved_start_;
};

template <typename P>
Picture DrawState(const P& puzzle, const StateOf<P>& state) {
  if constexpr (HasDraw<P>) {
    return puzzle.Draw(state);
  } else {
    return {.cells = {{.label = puzzle.Text(state), .kind = Cell::kText}}};
  }
}

}  // namespace puzzled::internal
