// The one header that a puzzle includes. See rules.h for what a puzzle is, parameters.h for its
// inputs, tags.h for costs and facts that speed it up, picture.h and dice.h for pictures and
// levels, and format.h for judge formats. The helpers in checkpoint.h, lazy.h, notation.h and
// quote.h are included only by those who want them, so that their names clash with no puzzle's own.

#pragma once

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "puzzled/abi.h"
#include "puzzled/format.h"
#include "puzzled/internal/solver/solver_for.h"
#include "puzzled/parameters.h"
#include "puzzled/rules.h"
#include "puzzled/square.h"
#include "puzzled/tables.h"
#include "puzzled/tags.h"

// Makes this library the plugin for a puzzle: PUZZLED_PLUGIN(Rules, ...), where the rest are tags
// and formats in any order. The first format is the default. Use it once, outside any unnamed
// namespace.
#define PUZZLED_PLUGIN(...)                                                                      \
  extern "C" [[gnu::visibility("default")]] const puzzled_plugin* puzzled_plugin_entry() {       \
    static const puzzled_plugin kPlugin = {                                                      \
        sizeof(puzzled_plugin), PUZZLED_ABI_VERSION, [](const puzzled_call* call) {              \
          return ::puzzled::internal::Serve(::puzzled::internal::SolverFor<__VA_ARGS__>, *call); \
        }};                                                                                      \
    return &kPlugin;                                                                             \
  }
